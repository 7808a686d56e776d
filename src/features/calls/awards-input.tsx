import { Flex, Input, Link, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { callDecision, type RankedRow, type Ranking } from '@/domain/calls/decision';
import { awardsByRank, firstPassedOver } from '@/domain/calls/ranking';
import { readMoney, toYuan } from '@/domain/values/money';
import { Check } from '@/ui/controls/controls';
import { useField } from '@/ui/form/inputs';
import { Panel, QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { RankingTable, standingAward } from './ranking';

/** An award's line as it is typed. */
interface Typed {
  applicationId: string | null;
  money: string;
  reason: string;
}

interface AwardCellProps {
  row: RankedRow;
  line?: Typed;
  isOutOfTurn: boolean;
  onTick: (isTicked: boolean) => void;
  onType: (changes: Partial<Typed>) => void;
}

function AwardCell({ row: { organizationName: name }, line, isOutOfTurn, onTick, onType }: AwardCellProps): ReactNode {
  return (
    <Stack align="end" gap={1}>
      <Flex gap={1} align="center">
        {line && (
          <Input
            aria-label={`给${name}的金额`}
            size="xs"
            width={28}
            textAlign="end"
            inputMode="decimal"
            value={line.money}
            onChange={({ target }) => onType({ money: target.value })}
          />
        )}
        <Check name={`资助${name}`} checked={line !== undefined} onChange={onTick} />
      </Flex>
      {line && (isOutOfTurn || line.reason) && (
        <Input
          aria-label={`不按名次资助${name}的理由`}
          aria-invalid={!line.reason}
          placeholder="不按名次的理由（必填）"
          size="xs"
          width={52}
          value={line.reason}
          onChange={({ target }) => onType({ reason: target.value })}
        />
      )}
    </Stack>
  );
}

/** A decision's awards, ticked on the ranking itself. */
export function AwardsInput({ ranking }: { ranking: Ranking }): ReactNode {
  const { value, onChange } = useField(callDecision, 'awards');
  // The field's type is its stored one, while a form holds the lines as they are typed.
  const lines = (value as unknown as Typed[]).filter(({ applicationId }) => applicationId);
  const write = onChange as unknown as (lines: Typed[]) => void;
  const { items, maxMoney } = ranking;
  const lineOf = (id: string): Typed | undefined => lines.find(({ applicationId }) => applicationId === id);
  const newLine = (id: string, yuan: number): Typed => ({ applicationId: id, money: yuan.toFixed(2), reason: '' });
  const gone = lines.filter(({ applicationId }) => !items.some((row) => row.id === applicationId && !row.isSettled));
  const passedOver = firstPassedOver(items, new Set(lines.map(({ applicationId }) => applicationId)));

  function cell(row: RankedRow): ReactNode {
    if (row.isSettled) return standingAward(row);
    const line = lineOf(row.id);
    const ticked = (): Typed[] =>
      items.flatMap(({ id }) => (id === row.id ? newLine(id, Math.min(row.applyMoney, maxMoney)) : lineOf(id)) ?? []);
    return (
      <AwardCell
        row={row}
        line={line}
        isOutOfTurn={(row.rank ?? 0) > passedOver}
        onTick={(isTicked) => write(isTicked ? ticked() : lines.filter((other) => other !== line))}
        onType={(changes) => write(lines.map((other) => (other === line ? Object.assign({}, line, changes) : other)))}
      />
    );
  }
  const fill = (): void => write(awardsByRank(ranking).map(({ id, yuan }) => newLine(id, yuan)));
  return (
    <Panel
      title="排名和资助"
      actions={
        <QuietButton size="xs" onClick={fill}>
          按名次填入
        </QuietButton>
      }
    >
      <Stack gap={3}>
        {gone.length > 0 && (
          <Notice status="warning">
            名单里有 {gone.length} 项已经不能资助：它不在这份排名里，或已得到过资助。
            <Link asChild variant="underline" color="inherit">
              <button onClick={() => write(lines.filter((line) => !gone.includes(line)))}>把它去掉</button>
            </Link>
          </Notice>
        )}
        <RankingTable
          ranking={ranking}
          proposed={toYuan(lines.reduce((sum, { money }) => sum + (readMoney(money).value ?? 0), 0))}
          award={cell}
        />
      </Stack>
    </Panel>
  );
}
