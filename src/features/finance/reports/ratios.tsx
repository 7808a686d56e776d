import { Badge, Box, Flex, SimpleGrid, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ACCOUNTING, type Subject } from '@/domain/finance/chart';
import type { ExpenseType } from '@/domain/finance/enums';
import { fundraisingBases, ratioRule } from '@/domain/finance/ratios';
import type { Overview } from '@/domain/finance/reports';
import { pathsOf } from '@/domain/pages/page';
import { formatRatio, formatYuan } from '@/domain/values/money';
import { ledgerLink, linesLink } from '@/features/finance/paths';
import { Panel, TextLink } from '@/ui/page';
import { useMay } from '@/ui/viewer';

interface GaugeProps {
  label: string;
  ratio: number | null;
  percent: number;
  verdict: [text: string, colour: string];
  to: string;
  children: ReactNode;
}

function Gauge({ label, ratio, percent, verdict: [text, colour], to, children }: GaugeProps): ReactNode {
  const scale = Math.max((ratio ?? 0) * 110, percent * 1.5, 1);
  return (
    <Box role="group" aria-label={label}>
      <Flex align="center" gap={3}>
        <Text color="fg.muted">{label}</Text>
        <TextLink to={to} fontSize="2xl" fontWeight="semibold" color="fg">
          {formatRatio(ratio)}
        </TextLink>
        <Badge colorPalette={colour}>{text}</Badge>
      </Flex>
      <Box position="relative" height={2} my={2} rounded="full" bg="bg.muted">
        <Box
          height="full"
          rounded="full"
          bg={`${colour}.500`}
          style={{ width: `${(Math.max(ratio ?? 0, 0) * 1e4) / scale}%` }}
        />
        <Box
          position="absolute"
          top={-1}
          bottom={-1}
          width="2px"
          bg="fg"
          style={{ left: `${(percent * 100) / scale}%` }}
        />
      </Box>
      <Text color="fg.muted">{children}</Text>
    </Box>
  );
}

type Verdict = GaugeProps['verdict'];

function spendingVerdict({ spendingRatio, stillToSpend }: Overview['ratios']): Verdict {
  if (spendingRatio === null) return ['没有基数', 'gray'];
  return stillToSpend > 0 ? [`还需支出 ${formatYuan(stillToSpend)}`, 'orange'] : ['已达标', 'green'];
}

function managementVerdict({ managementRatio, isManagementExempt, isManagementMet }: Overview['ratios']): Verdict {
  if (managementRatio === null) return ['还没有支出', 'gray'];
  if (isManagementExempt) return ['不受比例限制', 'green'];
  return isManagementMet ? ['未超标', 'green'] : ['已超标', 'red'];
}

function FundraisingCost({
  cost,
  baseName,
  base,
  percent,
  ratio,
  isMet,
  to,
}: Overview['ratios']['fundraising'] & { to: string }): ReactNode {
  return (
    <Text color={isMet ? 'fg.muted' : 'orange.fg'} mt={4}>
      募捐成本{' '}
      <TextLink to={to} variant="underline">
        {formatYuan(cost)}
      </TextLink>
      ，
      {base && ratio !== null
        ? `占${fundraisingBases[baseName]} ${formatYuan(base)} 的 ${formatRatio(ratio)}，${isMet ? '未超过' : '超过了'} ${percent}%（这个上限未经核实）。`
        : `还不知道${fundraisingBases[baseName]}，算不出比例。可以在“以前年度数据”里补上。`}
    </Text>
  );
}

export function Ratios({ figures: { ratios, year } }: { figures: Overview }): ReactNode {
  const { charitable, spending, management, losses, fundraising } = ratios;
  const hasBooks = useMay(ACCOUNTING)('List');
  const toCosts = (expenseType: ExpenseType, figure: string, ...subjects: Subject[]): string =>
    hasBooks
      ? linesLink({ year, subjects }, figure)
      : ledgerLink({ startDate: `${year}-01-01`, endDate: `${year}-12-31`, group: 'Spending', expenseType });
  const base =
    `${ratios.usesAverage ? '前三年平均' : '上年'}${ratios.canRaisePublicly ? '收入' : '年末净资产'}`.replace(
      '年年',
      '年',
    );
  return (
    <Panel title="法定比例">
      <SimpleGrid minChildWidth="280px" columnGap={10} rowGap={5}>
        <Gauge
          label="慈善活动支出"
          ratio={ratios.spendingRatio}
          percent={ratios.spendingPercent}
          verdict={spendingVerdict(ratios)}
          to={toCosts('BusinessActivityCost', '慈善活动支出', '5101')}
        >
          已支出 {formatYuan(charitable)}。应不低于{base} {formatYuan(ratios.base)} 的 {ratios.spendingPercent}%，即{' '}
          {formatYuan(ratios.required)}。
        </Gauge>
        <Gauge
          label="管理费用"
          ratio={ratios.managementRatio}
          percent={ratios.managementPercent}
          verdict={managementVerdict(ratios)}
          to={toCosts('ManagementCost', '管理费用和资产减值损失', '5301', '5501')}
        >
          已支出 {formatYuan(management)}
          {losses !== 0 &&
            spending > 0 &&
            `，含报损和减值 ${formatYuan(losses)}，不含则为 ${formatRatio((management - losses) / spending)}`}
          。应不高于报表的费用合计 {formatYuan(spending)} 的 {ratios.managementPercent}%
          {!ratios.canRaisePublicly && `；低于 ${formatYuan(ratios.exemptBelow)} 时不受限`}。
        </Gauge>
      </SimpleGrid>
      {fundraising.cost !== 0 && (
        <FundraisingCost {...fundraising} to={toCosts('FundraisingCost', '募捐成本', '5401')} />
      )}
      <Text color="fg.muted" fontSize="xs" mt={4}>
        数字取自业务活动表，仅供管理参考，不能代替审计。按{ratios.canRaisePublicly ? '有' : '没有'}
        公开募捐资格计算，依据{ratios.source}。内置的标准里，净资产 400 万元及以上的三档未经核实。
        <TextLink to={pathsOf(ratioRule).list} variant="underline">
          查看标准
        </TextLink>
      </Text>
    </Panel>
  );
}
