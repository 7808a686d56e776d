import { Box, Button, Flex, Grid, Kbd, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useMachine } from '@xstate/react';
import { ChevronLeft, CircleCheck, SearchX } from 'lucide-react';
import { use, useEffect, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { query } from '@/api/queries';
import { inboxCalls, inboxes, type Inbox, type InboxItem } from '@/domain/catalog/inbox';
import { hostTypeOf } from '@/domain/records/declaration';
import { auditPhases, type AuditPhase } from '@/domain/terms/approval';
import { reviewQueueMachine, type QueueEvent } from '@/machines/screens/review-queue';
import { Select } from '@/ui/controls/controls';
import { lazily, RecordViews } from '@/ui/feature';
import { SearchInput } from '@/ui/inputs/search-input';
import { Pager } from '@/ui/list/pager';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState, type UrlState } from '@/ui/list/use-list';
import { DialogButton } from '@/ui/modal';
import { Page, Panel } from '@/ui/page';
import { useIsMobile } from '@/ui/preferences';
import { Approvable } from '@/ui/record/approvable';
import { useShortcuts } from '@/ui/shortcuts';
import { Empty, Failed, Loading, Notice, RefusalNotice } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { AwayNotice } from './away-notice';
import { Queue } from './queue';

const AgentsDialog = lazily(async () => (await import('./agents')).AgentsDialog);
const HandOverDialog = lazily(async () => (await import('./hand-over')).HandOverDialog);

const NOTHING: Record<Inbox, string> = {
  Waiting: '没有等您审批的记录',
  Decided: '您还没有审批过记录',
  Mine: '您还没有提交过审批',
  Copied: '还没有抄送给您的记录',
  Blocked: '没有缺少审批人或申请人的记录',
};

/** Five tabs fit the queue's width only if they stand closer. */
const CROWDED = { px: 3, '& [role=group]': { gap: 1.5, justifyContent: 'space-between' } };

function Filters({ box, state: { params, set } }: { box: Inbox; state: UrlState }): ReactNode {
  const counts = useQuery(query(inboxCalls.getCounts, {})).data;
  const types = Object.fromEntries(use(RecordViews).map(({ record }) => [hostTypeOf(record), record.label]));
  const countOf: Partial<Record<string, number>> = { Waiting: counts?.waiting, Blocked: counts?.blocked };
  const tabs = Object.entries(inboxes)
    .filter(([value]) => value !== 'Blocked' || value === box || counts?.blocked)
    .map(([value, label]) => ({ value, label, count: countOf[value] }));
  return (
    <>
      <Box px={4} borderBottomWidth={1} borderColor="border.muted" css={tabs.length > 4 ? CROWDED : undefined}>
        <TabStrip
          label="审批分类"
          tabs={tabs}
          value={box}
          onChange={(chosen) => set({ box: chosen, auditPhase: '', item: '' })}
        />
      </Box>
      <Flex gap={2} px={4} py={3}>
        <SearchInput
          aria-label="搜索"
          placeholder="名称、编号或申请人"
          flex={1}
          minW={0}
          value={params.keyword ?? ''}
          onSearch={(keyword) => set({ keyword, item: '' })}
        />
        <Select
          aria-label="单据类型"
          width="28"
          blank="全部类型"
          choices={types}
          value={params.hostType ?? ''}
          onChange={(hostType) => set({ hostType, item: '' })}
        />
        {box === 'Mine' && (
          <Select
            aria-label="状态"
            width="28"
            blank="全部状态"
            choices={auditPhases}
            value={params.auditPhase ?? ''}
            onChange={(auditPhase) => set({ auditPhase, item: '' })}
          />
        )}
      </Flex>
    </>
  );
}

function Opened({ item, onDecided }: { item: InboxItem; onDecided: () => void }): ReactNode {
  const view = use(RecordViews).find(({ record }) => hostTypeOf(record) === item.hostType);
  return view && <Approvable view={view} id={readId(view.record, item.hostId)} level="h2" onDecided={onDecided} />;
}

const HINT = (
  <Text color="fg.muted" fontSize="xs" hideBelow="lg" css={{ '& kbd': { colorPalette: 'gray' } }}>
    <Kbd>J</Kbd> <Kbd>K</Kbd> 上下切换，<Kbd>A</Kbd> 同意，<Kbd>B</Kbd> 退回，<Kbd>R</Kbd> 拒绝，<Kbd>Ctrl</Kbd>{' '}
    <Kbd>Enter</Kbd> 确认
  </Text>
);

const ARRANGEMENTS = (
  <Flex align="center" gap={2}>
    {HINT}
    <DialogButton size="xs" ms={2} dialog={(close) => <AgentsDialog onClose={close} />}>
      休假代理
    </DialogButton>
    <DialogButton size="xs" dialog={(close) => <HandOverDialog onClose={close} />}>
      交接待办
    </DialogButton>
  </Flex>
);

/** The queue beside the record. On a phone the two take turns. */
export function InboxPage(): ReactNode {
  const isMobile = useIsMobile();
  // On a phone a remembered record would hide the queue.
  const state = useUrlState(50, isMobile ? 'item' : undefined);
  const { params, page, pageSize, set } = state;
  const box = (Object.keys(inboxes) as Inbox[]).find((name) => name === params.box) ?? 'Waiting';
  const filters = {
    keyword: params.keyword,
    hostType: params.hostType,
    auditPhase: params.auditPhase as AuditPhase | undefined,
  };
  const { data, error, refetch } = useQuery(
    query(inboxCalls.getAll, { box, ...filters, skipCount: (page - 1) * pageSize, maxResultCount: pageSize }),
  );
  const navigate = useNavigate();
  const show = (event: QueueEvent, isNewStep = false): void =>
    set({ page: params.page ?? '', item: ('item' in event && event.item?.id) || '' }, { isNewStep });
  const [{ context }, send] = useMachine(
    reviewQueueMachine.provide({
      guards: { isPhone: () => isMobile },
      actions: {
        show: ({ event }) => show(event),
        showAsStep: ({ event }) => show(event, true),
        goBack: () => void navigate(-1),
      },
    }),
  );
  const { held, decided } = context;
  const items = (data?.items ?? []).filter(({ id }) => box !== 'Waiting' || !decided.includes(id));
  const listed = items.find(({ id }) => id === params.item) ?? (held?.id === params.item ? held : undefined);
  // A link may name a task that is on another page of the queue, or is no longer in it.
  const isLinked = box === 'Waiting' && Boolean(params.item) && !listed && data !== undefined;
  const linked = useQuery({
    ...query(inboxCalls.getTask, { id: params.item ?? '' }, { quiet: true }),
    enabled: isLinked,
  });
  const current = listed ?? (isLinked ? linked.data : undefined);
  useEffect(() => send(current ? { type: 'Shown', item: current } : { type: 'Hidden' }), [current, send]);
  const open = (item?: InboxItem): void => item && send({ type: 'Open', item });
  useEffect(() => (!isMobile && !current && !isLinked ? open(items[0]) : undefined));

  const index = current ? items.indexOf(current) : -1;
  useShortcuts({ j: () => open(items[index + 1]), k: () => open(items[index - 1]) });
  function onDecided(): void {
    if (box !== 'Waiting') return;
    send({ type: 'Decided', item: items[index + 1] ?? items[index - 1] });
    scrollTo(0, 0);
  }

  const isFiltered = Object.values(filters).some(Boolean);
  const nothing = isFiltered ? (
    <Empty icon={SearchX} title="没有符合条件的记录" />
  ) : (
    <Empty icon={box === 'Waiting' ? CircleCheck : undefined} title={NOTHING[box]} />
  );
  const failure = error && <Failed error={error} retry={refetch} />;
  return (
    <Page
      actions={
        isMobile && current ? (
          <Button variant="ghost" onClick={() => send({ type: 'Leave' })}>
            <ChevronLeft />
            返回列表
          </Button>
        ) : (
          ARRANGEMENTS
        )
      }
    >
      {!(isMobile && current) && <AwayNotice />}
      {isLinked && <RefusalNotice error={linked.error} />}
      {linked.data?.outcome && <Notice status="info">这项任务已经结束：{linked.data.outcome}。</Notice>}
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(300px, 390px) minmax(420px, 1fr)' }}
        gap={5}
        alignItems="start"
      >
        <Panel
          p={0}
          display={isMobile && current ? 'none' : 'flex'}
          flexDirection="column"
          overflow="hidden"
          position={{ lg: 'sticky' }}
          top="72px"
          maxH={{ lg: 'calc(100dvh - 150px)' }}
        >
          <Filters box={box} state={state} />
          <Queue
            box={box}
            items={items}
            matching={{ box, ...filters }}
            total={data?.totalCount ?? 0}
            current={current}
            onOpen={open}
            empty={failure ?? (data ? nothing : <Loading />)}
          />
          {data && (
            <Pager
              state={{ ...state, set: (changes) => set({ ...changes, item: '' }) }}
              total={data.totalCount}
              compact
            />
          )}
        </Panel>
        {current && <Opened key={current.id} item={current} onDecided={onDecided} />}
      </Grid>
    </Page>
  );
}
