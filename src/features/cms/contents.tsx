import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Monitor, Smartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { category } from '@/domain/cms/category';
import {
  content,
  contentCalls,
  contentStatuses,
  visibilities,
  type Article,
  type ContentStatus,
} from '@/domain/cms/content';
import { fileUrl } from '@/domain/files/attachments';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { Labelled } from '@/ui/controls/controls';
import { Discussion } from '@/ui/discussion/slots';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, Inputs } from '@/ui/form/inputs';
import { RecordPicker } from '@/ui/inputs/picker';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import type { Column } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { SelectionBar, type Selection } from '@/ui/list/selection';
import { TabStrip } from '@/ui/list/tab-strip';
import type { ListState } from '@/ui/list/use-list';
import { ActionBar, Page, Panel, QuietButton } from '@/ui/page';
import { HistoryButton } from '@/ui/record/history';
import { RichText } from '@/ui/rich-text/rich-text';
import { Loaded, Notice } from '@/ui/states';
import { readId, useRecordId } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { ArticleView } from './article-view';
import { Comments } from './comments';
import { ContentActions, StatusBadges } from './content-actions';
import { WechatButtons } from './wechat-sync';

function useCount({ filters }: ListState, status: ContentStatus): number | undefined {
  const first = query(callsOf(content).getAll, { ...filters, status, maxResultCount: 1 }, { quiet: true });
  return useQuery(first).data?.totalCount;
}

function StatusTabs({ list }: { list: ListState }): ReactNode {
  const { params, set } = list;
  const [drafts, published] = [useCount(list, 'Draft'), useCount(list, 'Published')];
  const tabs = [
    {
      value: '',
      label: '全部',
      count: drafts === undefined || published === undefined ? undefined : drafts + published,
    },
    { value: 'Draft', label: contentStatuses.Draft, count: drafts },
    { value: 'Published', label: contentStatuses.Published, count: published },
  ];
  return <TabStrip label="状态" tabs={tabs} value={params.status ?? ''} onChange={(status) => set({ status })} />;
}

function ChangeCategory({ selection }: { selection: Selection }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [categoryId, setCategoryId] = useState<string | null>(null);
  async function send(contentIds: string[]) {
    if (!categoryId) throw new Error('请选择要移到哪个栏目');
    const versions = selection.versionsOf(contentIds);
    return request(contentCalls.batchChangeCategory, { contentIds, versions, categoryId }, { quiet: true });
  }
  return (
    <>
      <SelectionBar selection={selection} unit="篇">
        <Button onClick={() => setOpen(true)}>更换栏目</Button>
      </SelectionBar>
      {isOpen && (
        <BulkDialog
          verb="移动"
          targets={selection.names}
          send={send}
          onDone={selection.remove}
          onClose={() => setOpen(false)}
        >
          <Labelled label="移到栏目" required>
            <RecordPicker to={category.name} value={categoryId} onChange={(id) => setCategoryId(id as string | null)} />
          </Labelled>
        </BulkDialog>
      )}
    </>
  );
}

const STATUS: Column<Article> = {
  id: 'status',
  label: '状态',
  width: 135,
  cell: (article) => <StatusBadges article={article} />,
};
const actionsColumn = (width: number): Column<Article> => ({
  id: 'actions',
  label: '操作',
  width,
  cell: (article) => (
    <Flex wrap="wrap">
      <ContentActions article={article} inRow />
    </Flex>
  ),
});

export function List(): ReactNode {
  const may = useMay(content);
  const mayAct = may('Edit') || may('PublishControl') || may('Delete');
  return (
    <ListPage
      record={content}
      columns={['title', STATUS, 'categoryId', 'publishTime', ...(mayAct ? [actionsColumn(280)] : [])]}
      moreColumns={['titleImage', 'author', 'praiseCount', 'summary', 'creatorUserId', 'creationTime']}
      filters={['categoryId', 'publishYear', 'isSticky']}
      actions={may('Create') && <WechatButtons />}
      tabs={(list) => <StatusTabs list={list} />}
      bulkActions={may('Edit') ? (selection) => <ChangeCategory selection={selection} /> : false}
    />
  );
}

const IN_TRASH = { status: 'Deleted' };

export const Trash = (): ReactNode => (
  <ListPage
    record={content}
    paths={{ detail: pathsOf(content).detail }}
    description="这里的文章网站上看不到。恢复后是草稿，需要重新发布。"
    emptyTitle="回收站是空的"
    fixedFilters={IN_TRASH}
    bulkActions={false}
    columns={['title', 'categoryId', 'author', 'creatorUserId', actionsColumn(140)]}
    filters={['categoryId']}
  />
);

export function Form(): ReactNode {
  const may = useMay(content);
  return (
    <FormPage record={content} description="新文章保存后是草稿，可以先预览再发布。已发布的文章，保存后网站随即更新。">
      <Panel>
        <Stack gap={4}>
          <Inputs of={content} names={['title', 'categoryId']} />
          <DeclaredInput name="content" />
        </Stack>
      </Panel>
      <Inputs
        of={content}
        title="在网站上的显示"
        names={['author', 'publishTime', 'summary', ...(may('TitleImageUpdate') ? (['titleImage'] as const) : [])]}
      />
    </FormPage>
  );
}

export function Detail(): ReactNode {
  const id = String(useRecordId(content) ?? readId(content));
  const reading = useQuery(query(contentCalls.getDetail, { id }, { quiet: true }));
  const [isNarrow, setNarrow] = useState(false);
  const tools = reading.data && (
    <>
      <HistoryButton record={content} id={id} />
      <QuietButton size="xs" hideBelow="md" onClick={() => setNarrow(!isNarrow)}>
        {isNarrow ? <Monitor /> : <Smartphone />}
        {isNarrow ? '电脑预览' : '手机预览'}
      </QuietButton>
    </>
  );
  return (
    <Page narrow title="文章预览" description={reading.data && <StatusBadges article={reading.data} />} actions={tools}>
      <Loaded query={reading}>
        {(article) => (
          <>
            <Notice status={article.visibility === 'Live' ? 'success' : 'info'}>
              {visibilities[article.visibility]}
              {article.praiseCount > 0 && `已有 ${article.praiseCount} 个赞。`}
            </Notice>
            <ArticleView
              title={article.title}
              byline={[article.titles.categoryId, article.author]}
              time={article.publishTime}
              imageUrl={article.titleImage && fileUrl(article.titleImage, 'large')}
              isNarrow={isNarrow}
            >
              {article.content ? <RichText html={article.content} /> : <Text>还没有正文。</Text>}
            </ArticleView>
            <Comments hostType="CmsContent" hostId={id} />
            <Discussion record={content} id={id} />
            <ActionBar>
              <ContentActions article={article} />
            </ActionBar>
          </>
        )}
      </Loaded>
    </Page>
  );
}
