import { Box, Flex, Span, Stack } from '@chakra-ui/react';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { callApplication } from '@/domain/calls/application';
import { callDecision, rankingCalls, type RankedRow, type Ranking } from '@/domain/calls/decision';
import type { OpenCall } from '@/domain/calls/open-call';
import { givenIn } from '@/domain/calls/ranking';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { formatYuan, sumOfYuan } from '@/domain/values/money';
import { RequestButton } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { FigureStrip } from '@/ui/figure';
import { usePages } from '@/ui/list/paged-table';
import { Pager } from '@/ui/list/pager';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { LinkButton, Panel, TextLink } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { Loaded } from '@/ui/states';
import { Money, PhaseBadge } from '@/ui/values';
import { useMay } from '@/ui/viewer';

const PAGE_SIZE = 50;
/** Experts who are this many points apart are worth a second look. */
const WIDE_SPREAD = 20;

export const useRanking = (id: string): UseQueryResult<Ranking> =>
  useQuery(query(rankingCalls.get, { id }, { alsoOn: [callApplication.service, callDecision.service] }));

function Candidate({ row }: { row: RankedRow }): ReactNode {
  return (
    <Flex as="span" gap={3}>
      <Span minW={6} flexShrink={0} fontWeight="semibold" fontVariantNumeric="tabular-nums">
        {row.rank ?? '—'}
      </Span>
      <span>
        <RecordLink service={callApplication.service} id={row.id}>
          {row.organizationName}
        </RecordLink>
        <Span display="block" color="fg.muted" fontSize="xs" fontWeight="normal">
          {row.projectName}
        </Span>
      </span>
    </Flex>
  );
}

const SCORES: PlainColumn<RankedRow>[] = [
  { label: '名次和申请', cell: (row) => <Candidate row={row} /> },
  {
    label: '平均分',
    alignEnd: true,
    cell: ({ mean }) => (
      <Span fontWeight="semibold" whiteSpace="nowrap">
        {mean?.toFixed(2) ?? '—'}
      </Span>
    ),
  },
  {
    label: '分差',
    alignEnd: true,
    cell: ({ spread, scores }) =>
      spread !== null && scores.length > 1 ? (
        <Span whiteSpace="nowrap" color={spread >= WIDE_SPREAD ? 'orange.fg' : undefined}>
          {spread.toFixed(1)}
        </Span>
      ) : null,
  },
  {
    label: '各专家',
    cell: ({ scores, missingCount }) => (
      <Flex as="span" wrap="wrap" columnGap={2} fontSize="xs" maxW={56}>
        {scores.map(({ expertName, score }) => (
          <span key={expertName}>
            {expertName} {score}
          </span>
        ))}
        {missingCount > 0 && <Span color="orange.fg">缺 {missingCount} 个</Span>}
      </Flex>
    ),
  },
  { label: '申请金额', alignEnd: true, cell: ({ applyMoney }) => <Money yuan={applyMoney} /> },
];

interface RankingTableProps {
  ranking: Ranking;
  /** What the decision in view gives, in yuan, beyond the awards that stand. */
  proposed?: number;
  /** The last column. Without it, the awards that stand. */
  award?: (row: RankedRow) => ReactNode;
}

export const standingAward = ({ isSettled, awardMoney }: RankedRow): ReactNode =>
  awardMoney === null ? isSettled ? '已取消' : null : <Money yuan={awardMoney} />;

/** The one table of scores against the pot: live on the call, under the pen in a decision, and sealed in it after. */
export function RankingTable({ ranking, proposed, award = standingAward }: RankingTableProps): ReactNode {
  const { potMoney, dropsExtremes, items } = ranking;
  const [pages, { skipCount, maxResultCount }] = usePages(PAGE_SIZE);
  const given = givenIn(items);
  const left = sumOfYuan([potMoney, -given, -(proposed ?? 0)]);
  const missing = items.reduce((sum, { missingCount }) => sum + missingCount, 0);
  const hasAwards = proposed !== undefined || items.some(({ isSettled }) => isSettled);
  return (
    <Stack gap={3}>
      <FigureStrip
        label="资助总额的使用"
        figures={[
          ['资助总额', formatYuan(potMoney)],
          given > 0 && ['已经给出', formatYuan(given)],
          proposed !== undefined && ['这份决议', formatYuan(proposed)],
          hasAwards && [left < 0 ? '超出' : '还剩', formatYuan(Math.abs(left)), left < 0 ? 'fg.error' : undefined],
          missing > 0 && ['还缺分数', `${missing} 个`, 'orange.fg'],
        ]}
      />
      <PlainTable
        label="排名"
        items={items.slice(skipCount, skipCount + maxResultCount)}
        columns={hasAwards ? [...SCORES, { label: '资助', alignEnd: true, cell: award }] : SCORES}
        empty="没有通过初审的申请。"
      />
      <Span color="fg.muted" fontSize="xs">
        平均分只算已提交的分数{dropsExtremes && '，有三个或更多时去掉一个最高分和一个最低分'}
        。分差是最高分减最低分。
      </Span>
      {items.length > PAGE_SIZE && (
        <Box mx={-4} my={-3}>
          <Pager state={pages} total={items.length} />
        </Box>
      )}
    </Stack>
  );
}

export function LiveRanking({ call }: { call: OpenCall }): ReactNode {
  const { id, displayName, status } = call;
  const may = useMay(callDecision);
  const decisions = useQuery({ ...query(callsOf(callDecision).getAll, { openCallId: id }), enabled: may('List') }).data;
  const isInHand = decisions?.items.some(({ auditPhase }) => auditPhase !== 'Approved' && auditPhase !== 'Rejected');
  const isFirst = status === 'Scoring';
  const draft = new URLSearchParams({ openCallId: id, displayName: displayName + (isFirst ? '资助决议' : '追加资助') });
  const actions = (
    <Flex gap={2}>
      <RequestButton size="xs" request={() => download(rankingCalls.export, { id })}>
        <Download /> 导出
      </RequestButton>
      {may('Create') && isInHand === false && (
        <LinkButton size="xs" quiet={!isFirst} to={`${pathsOf(callDecision).create}?${draft.toString()}`}>
          {isFirst ? '起草决议' : '追加资助'}
        </LinkButton>
      )}
    </Flex>
  );
  return (
    <Panel title="排名" actions={actions}>
      {decisions?.items.map((decision) => (
        <Flex key={decision.id} gap={2} mb={3} align="center">
          <TextLink to={pathTo(pathsOf(callDecision).detail, decision.id)}>{decision.displayName}</TextLink>
          <PhaseBadge phase={decision.auditPhase} />
        </Flex>
      ))}
      <Loaded query={useRanking(id)}>{(ranking) => <RankingTable ranking={ranking} />}</Loaded>
    </Panel>
  );
}
