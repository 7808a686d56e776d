import { Box, Flex, IconButton, Menu, Portal, Spacer, Text } from '@chakra-ui/react';
import { Columns3, Download, Plus, SearchX, Upload } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { loadChunk } from '@/api/chunks';
import { download } from '@/api/client';
import { pathsOf, type RecordPaths } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { isExportable, nameOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { auditPhases } from '@/domain/terms/approval';
import { RequestButton } from '../commands';
import { Select, toggled } from '../controls/controls';
import { UnreadMark } from '../discussion/slots';
import { lazily, pathTo } from '../feature';
import { LinkButton, Page, Panel, QuietButton, TextLink } from '../page';
import { useRemembered } from '../preferences';
import { Empty, Failed, Loading } from '../states';
import { Money } from '../values';
import { useMay } from '../viewer';
import { columnNamed, type Column, type ColumnName } from './columns';
import { FilterBar } from './filter-bar';
import { keepList } from './list-memory';
import { Pager } from './pager';
import { Rows } from './rows';
import { useSelection, type Selection } from './selection';
import { TabStrip } from './tab-strip';
import { useList, type ListState } from './use-list';
import { Views } from './views';

const ImportWizard = lazy(async () => ({
  default: (await loadChunk(() => import('../import/import-wizard'))).ImportWizard,
}));

const StockActions = lazily(async () => (await import('./stock-actions')).StockActions);

export interface ListPageProps<D extends Declaration> {
  record: D;
  /** In place of the type's own. With no `create`, it offers no new record, and with no `detail`, no link. */
  paths?: Partial<RecordPaths>;
  /** The first one links to the record. */
  columns: (ColumnName<D> | Column<Dto<D>>)[];
  /** Offered in the column menu, and off until someone turns them on. */
  moreColumns?: ColumnName<D>[];
  /** After the keyword, which every list has. */
  filters?: ((keyof D['filters'] | keyof D['customFilters']) & string)[];
  description?: string;
  /** More buttons, before the stock ones. */
  actions?: ReactNode;
  /** Always applied, and not shown. */
  fixedFilters?: Record<string, string>;
  emptyTitle?: string;
  /** Its filters, sort and page come back even when it is opened from the menu. */
  keepsState?: boolean;
  /** For a type with statuses of its own. */
  tabs?: (list: ListState) => ReactNode;
  /** Makes rows selectable, and stands in place of the stock bulk actions. With `false` there are none. */
  bulkActions?: ((selection: Selection) => ReactNode) | false;
  /** Beside the stock bulk actions. */
  moreBulkActions?: (selection: Selection) => ReactNode;
  /** Above the list. */
  lead?: ReactNode;
  /** Below the list. */
  children?: ReactNode;
}

const RARE_PHASES = ['Blocked', 'Rejected', 'Voided'];

/** Rejected and voided rows are listed, but are in no total. */
const listsDropped = ({ summary, params }: ListState): boolean =>
  !params.auditPhase && Boolean(summary?.counts.Rejected ?? summary?.counts.Voided);

function PhaseTabs({ list: { summary, params, set } }: { list: ListState }): ReactNode {
  const counts = summary?.counts;
  const all = {
    value: '',
    label: '全部',
    count: counts && Object.values(counts).reduce((sum, count) => sum + count, 0),
  };
  const phases = Object.entries(auditPhases)
    .map(([value, label]) => ({ value, label, count: counts && (counts[value] ?? 0) }))
    .filter(({ value, count }) => !RARE_PHASES.includes(value) || count || value === params.auditPhase);
  return (
    <TabStrip
      label="状态"
      tabs={[all, ...phases]}
      value={params.auditPhase ?? ''}
      onChange={(auditPhase) => set({ auditPhase })}
    />
  );
}

function ColumnMenu({
  columns,
  hidden,
  onChange,
}: {
  columns: Column[];
  hidden: string[];
  onChange: (hidden: string[]) => void;
}): ReactNode {
  return (
    <Menu.Root closeOnSelect={false} lazyMount>
      <Menu.Trigger asChild>
        <IconButton variant="ghost" colorPalette="gray" aria-label="选择显示的列" hideBelow="lg">
          <Columns3 />
        </IconButton>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            {columns.map(({ id, label }) => (
              <Menu.CheckboxItem
                key={id}
                value={id}
                checked={!hidden.includes(id)}
                onCheckedChange={(checked) => onChange(toggled(hidden, id, !checked))}
              >
                {label}
                <Menu.ItemIndicator />
              </Menu.CheckboxItem>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

function NoRows({ list, title, nextSteps }: { list: ListState; title: string; nextSteps: ReactNode }): ReactNode {
  if (Object.keys(list.filters).length === 0) return <Empty title={title}>{nextSteps}</Empty>;
  return (
    <Empty icon={SearchX} title="没有符合条件的记录">
      <QuietButton onClick={list.reset}>清除筛选条件</QuietButton>
    </Empty>
  );
}

/** The stock list. A screen that needs its own layout can use `useList` and the parts beside this file. */
export function ListPage<D extends Declaration>({
  record,
  paths = pathsOf(record),
  columns: named,
  moreColumns = [],
  filters = [],
  description,
  actions,
  fixedFilters,
  emptyTitle = `还没有${record.label}`,
  keepsState,
  tabs,
  bulkActions,
  moreBulkActions,
  lead,
  children,
}: ListPageProps<D>): ReactNode {
  const list = useList(record, fixedFilters);
  const { pathname } = useLocation();
  useEffect(() => (keepsState ? keepList(pathname) : undefined), [keepsState, pathname]);
  const selection = useSelection(list);
  const may = useMay(record);
  const [isImporting, setImporting] = useState(false);
  const [hidden, setHidden] = useRemembered<string[]>(`hidden:${record.name}`, moreColumns);
  const save = (): Promise<void> => download(callsOf<Declaration>(record).export, list.matching);

  const [first, ...others] = [...named, ...moreColumns].map((column) =>
    typeof column === 'string' ? columnNamed(record, column) : (column as Column),
  );
  const linked = first
    ? [
        {
          ...first,
          cell: (item: Dto) =>
            paths.detail === undefined ? (
              first.cell(item)
            ) : (
              <>
                <UnreadMark record={record} id={item.id} />
                <TextLink to={pathTo(paths.detail, item.id)} display="inline" fontWeight="medium">
                  {first.cell(item)}
                </TextLink>
              </>
            ),
        },
      ]
    : [];
  const { data, error, isPlaceholderData, refetch } = list.rows;
  const hasStockActions = (may('Delete') && !record.readOnly) || (record.approval && (may('Create') || may('Edit')));
  const rows = {
    columns: [...linked, ...others.filter(({ id }) => !hidden.includes(id))],
    items: data?.items ?? [],
    nameOf: (item: Dto) => nameOf(record, item),
    selection: (bulkActions ?? hasStockActions) ? selection : undefined,
  };

  const importButton = record.import && may('Import') && (
    <QuietButton onClick={() => setImporting(true)}>
      <Upload />
      导入
    </QuietButton>
  );
  const exportButton = isExportable(record) && may('Export') && (
    <RequestButton loadingText="正在导出" request={save}>
      <Download /> 导出
    </RequestButton>
  );
  const createButton = paths.create && may('Create') && (
    <LinkButton to={paths.create}>
      <Plus />
      新建
    </LinkButton>
  );

  const columnMenu = <ColumnMenu columns={others} hidden={hidden} onChange={setHidden} />;
  const hasToolbar = Boolean(record.approval ?? tabs ?? record.amount);

  function body(): ReactNode {
    if (error) return <Failed error={error} retry={refetch} />;
    if (!data) return <Loading />;
    if (data.totalCount === 0)
      return (
        <NoRows
          list={list}
          title={emptyTitle}
          nextSteps={
            paths.create &&
            may('Create') && (
              <LinkButton quiet to={paths.create}>
                添加第一条
              </LinkButton>
            )
          }
        />
      );
    return (
      <Rows {...rows} memoryKey={record.name} sorting={list.sorting} onSort={(sorting) => list.set({ sorting })} />
    );
  }

  return (
    <Page
      description={description}
      actions={
        <>
          <Views state={list} />
          {!hasToolbar && columnMenu}
          {actions}
          {importButton}
          {exportButton}
          {createButton}
        </>
      }
    >
      {lead}
      <Panel py={{ base: 3, md: 4 }} px={4}>
        <FilterBar list={list} names={['keyword', ...filters]} />
      </Panel>
      <Panel p={0} overflow="hidden">
        {hasToolbar && (
          <Flex
            align="center"
            columnGap={3}
            px={4}
            minH={12}
            wrap="wrap"
            borderBottomWidth={1}
            borderColor="border.muted"
          >
            {record.approval && <PhaseTabs list={list} />}
            {tabs?.(list)}
            <Spacer hideBelow="lg" />
            <Flex align="center" justify="space-between" gap={3} py={1.5} flexGrow={{ base: 1, lg: 0 }}>
              {typeof list.summary?.totalMoney === 'number' && (
                <Text role="status" aria-label="合计" color="fg.muted">
                  合计 <Money yuan={list.summary.totalMoney} color="fg" fontWeight="semibold" fontSize="md" />
                  {listsDropped(list) && '（不含已拒绝或作废的）'}
                </Text>
              )}
              {record.approval && (
                <Select
                  aria-label="范围"
                  width="28"
                  choices={{ true: '我创建的' }}
                  blank="全部"
                  value={list.params.createdByMe ?? ''}
                  onChange={(createdByMe) => list.set({ createdByMe })}
                />
              )}
              {columnMenu}
            </Flex>
          </Flex>
        )}
        <Box aria-busy={isPlaceholderData} opacity={isPlaceholderData ? 0.6 : 1} transition="opacity 0.15s 0.1s">
          {body()}
        </Box>
        {data && <Pager state={list} total={data.totalCount} />}
      </Panel>
      {children}
      {bulkActions && bulkActions(selection)}
      {!bulkActions && rows.selection && (
        <Suspense>
          <StockActions record={record} selection={selection}>
            {moreBulkActions?.(selection)}
          </StockActions>
        </Suspense>
      )}
      {isImporting && (
        <Suspense>
          <ImportWizard record={record} resultPath={paths.importResult} onClose={() => setImporting(false)} />
        </Suspense>
      )}
    </Page>
  );
}
