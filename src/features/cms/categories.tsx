import { Badge, IconButton, Span } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ArrowDown, ArrowUp, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { category, categoryCalls, contentKinds } from '@/domain/cms/category';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { UUID } from '@/domain/records/read-field';
import { treeOf } from '@/domain/records/tree';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { LinkButton, Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { RowButton, Tree } from '@/ui/tree';
import { useMay } from '@/ui/viewer';

type Category = Dto<typeof category>;

const createUnder = (parentId: string): string => pathsOf(category).create.replace(':parentId', parentId);

function Actions({ row, siblings }: { row: Category; siblings: Category[] }): ReactNode {
  const may = useMay(category);
  const navigate = useNavigate();
  const { mutate } = useMutation({ mutationFn: (send: () => Promise<unknown>) => send() });
  const { id, displayName, isHidden } = row;
  const moves = [
    ['Up', '上移', ArrowUp, siblings[0]],
    ['Down', '下移', ArrowDown, siblings.at(-1)],
  ] as const;
  return (
    <>
      {may('Edit') && (
        <>
          {moves.map(([direction, verb, Icon, last]) => (
            <IconButton
              key={direction}
              variant="ghost"
              size="xs"
              aria-label={verb + displayName}
              disabled={last?.id === id}
              onClick={() => mutate(() => request(categoryCalls.move, { id, direction }))}
            >
              <Icon />
            </IconButton>
          ))}
          <RowButton
            verb={isHidden ? '显示' : '隐藏'}
            of={displayName}
            onClick={() => mutate(() => request(isHidden ? categoryCalls.show : categoryCalls.hide, { id }))}
          />
          <RowButton verb="编辑" of={displayName} onClick={() => void navigate(pathTo(pathsOf(category).edit, id))} />
        </>
      )}
      {may('Create') && <RowButton verb="添加下级" of={displayName} onClick={() => void navigate(createUnder(id))} />}
      {may('Delete') && <DeleteButton record={category} dto={row} inRow />}
    </>
  );
}

export function List(): ReactNode {
  const may = useMay(category);
  const all = useQuery(query(callsOf(category).getAll, { maxResultCount: 1000 }));
  const create = may('Create') && (
    <LinkButton to={createUnder('root')}>
      <Plus />
      新建
    </LinkButton>
  );
  return (
    <Page
      narrow
      description="网站按这里的顺序显示栏目。隐藏一个栏目，它和下级栏目里的文章就都不再公开。"
      actions={create}
    >
      <Panel p={0} overflow="hidden">
        <Loaded query={all}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="还没有栏目" hint="每篇文章都属于一个栏目，比如“新闻动态”或“信息公开”。" />
            ) : (
              <Tree
                nodes={treeOf(items)}
                openDepth={3}
                nameOf={({ displayName }) => displayName}
                describe={({ code, kind, isHidden }) => (
                  <>
                    <Span color="fg.muted" fontSize="xs">
                      {code}
                    </Span>
                    {kind === 'Content' && <Badge colorPalette="blue">{contentKinds[kind]}</Badge>}
                    {isHidden && <Badge colorPalette="gray">已隐藏</Badge>}
                  </>
                )}
                actions={(row) => (
                  <Actions row={row} siblings={items.filter(({ parentId }) => parentId === row.parentId)} />
                )}
              />
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}

const CategoryForm = ({ preset }: { preset?: Partial<Category> }): ReactNode => (
  <FormPage record={category} preset={preset}>
    <Inputs
      of={category}
      title="栏目"
      names={['displayName', 'code', 'parentId', 'kind', 'displayOrder', 'isHidden']}
    />
  </FormPage>
);

/** A new category goes after its last sibling. */
function NewCategory({ parentId }: { parentId?: string }): ReactNode {
  const last = useQuery({ ...query(categoryCalls.getMaxDisplayOrder, { parentId }), ...ONCE });
  return <Loaded query={last}>{(order) => <CategoryForm preset={{ parentId, displayOrder: order + 10 }} />}</Loaded>;
}

export function Form(): ReactNode {
  const { parentId } = useParams();
  if (parentId === undefined) return <CategoryForm />;
  // The empty GUID means the top level too.
  return <NewCategory parentId={UUID.test(parentId) && /[^0-]/.test(parentId) ? parentId : undefined} />;
}
