import { Badge, Button, Flex, Span } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { department } from '@/domain/approval/department';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { RowButton, Tree } from '@/ui/tree';
import { useMay } from '@/ui/viewer';

type Department = Dto<typeof department>;

interface Editing {
  dto?: Department;
  parentId?: string;
}

type Branch = Department & { children: Branch[] };

const branchesOf = (all: Department[], parentId: string | null): Branch[] =>
  all.filter((dto) => dto.parentId === parentId).map((dto) => ({ ...dto, children: branchesOf(all, dto.id) }));

const describe = ({ titles, memberNames }: Department): ReactNode => (
  <>
    <Badge colorPalette={titles.leaderUserId ? 'brand' : 'gray'}>
      {titles.leaderUserId ? `负责人 ${titles.leaderUserId}` : '未设负责人'}
    </Badge>
    <Span color="fg.muted" fontSize="xs" lineClamp={2}>
      {memberNames?.length ? `${memberNames.length} 人：${memberNames.join('、')}` : '还没有成员'}
    </Span>
  </>
);

function Departments({ all, onEdit }: { all: Department[]; onEdit: (editing: Editing) => void }): ReactNode {
  const may = useMay(department);
  return (
    <Tree
      nodes={branchesOf(all, null)}
      openDepth={Infinity}
      nameOf={({ displayName }) => displayName}
      describe={describe}
      actions={(dto) => (
        <Flex>
          {may('Create') && (
            <RowButton verb="添加下级" of={dto.displayName} onClick={() => onEdit({ parentId: dto.id })} />
          )}
          {may('Edit') && <RowButton verb="编辑" of={dto.displayName} onClick={() => onEdit({ dto })} />}
          {may('Delete') && <DeleteButton record={department} dto={dto} inRow />}
        </Flex>
      )}
    />
  );
}

export function DepartmentsPage(): ReactNode {
  const departments = useQuery(query(callsOf(department).getAll, { sorting: 'displayName', maxResultCount: 1000 }));
  const may = useMay(department);
  const [editing, setEditing] = useState<Editing>();
  return (
    <Page
      narrow
      description="成员在“用户”中设置。部门没有负责人，或负责人就是申请人时，由上级部门的负责人审批。"
      actions={
        may('Create') && (
          <Button onClick={() => setEditing({})}>
            <Plus /> 新建
          </Button>
        )
      }
    >
      <Panel p={0} overflow="hidden">
        <Loaded query={departments}>
          {({ items }) =>
            items.length > 0 ? (
              <Departments all={items} onEdit={setEditing} />
            ) : (
              <Empty title="还没有部门" hint="建立部门后，审批可以交给申请人的部门负责人。" />
            )
          }
        </Loaded>
      </Panel>
      {editing && (
        <FormDialog
          title={editing.dto ? `编辑“${editing.dto.displayName}”` : '新建部门'}
          record={department}
          dto={editing.dto}
          preset={{ parentId: editing.parentId }}
          onClose={() => setEditing(undefined)}
        >
          <Inputs of={department} names={['displayName', 'parentId', 'leaderUserId']} />
        </FormDialog>
      )}
    </Page>
  );
}
