import { Box, Flex, Span, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { memo, useMemo, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { expenseCalls } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { project, type BudgetItem } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { readMoney, toYuan } from '@/domain/values/money';
import { LinesSection, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import type { FormValues } from '@/ui/inputs/form-values';
import { Money } from '@/ui/values';

const fen = (yuan: number | null): number => Math.round((yuan ?? 0) * 100);

export const typedTotal = (lines: FormValues[]): number =>
  lines.reduce((sum, { money }) => sum + (readMoney(String(money)).value ?? 0), 0);

const Room = memo(function Room({ item, typed }: { item: BudgetItem; typed: number }) {
  const [whole, left] = [fen(item.money), fen(item.availableMoney) - typed];
  const share = (part: number): { width: string } => ({ width: `${(part / whole) * 100}%` });
  return (
    <Box as="li" aria-label={item.itemName}>
      <Flex justify="space-between" columnGap={3} wrap="wrap">
        <Span>
          {item.itemName}{' '}
          <Span color="fg.muted" fontSize="xs">
            预算 <Money yuan={item.money} />
            ，已付 <Money yuan={item.paidMoney ?? 0} />
            ，占用 <Money yuan={item.committedMoney ?? 0} />
          </Span>
        </Span>
        <Span fontWeight="medium" color={left < 0 ? 'fg.error' : undefined}>
          {left < 0 ? '超出' : '剩余'} <Money yuan={toYuan(Math.abs(left))} />
        </Span>
      </Flex>
      <Flex height={1.5} mt={1} rounded="full" bg="bg.muted" overflow="hidden">
        <Box bg="gray.400" flexShrink={0} style={share(whole - fen(item.availableMoney))} />
        <Box bg={left < 0 ? 'red.500' : 'brand.solid'} style={share(Math.max(typed, 0))} />
      </Flex>
    </Box>
  );
});

interface BudgetLinesProps {
  name: string;
  projectId: string | null | undefined;
  /** The records whose hold these lines replace. Left out, the lines take no budget, and what is left is not shown. */
  replacing?: (string | null | undefined)[];
}

/** A record's lines, each on an item of the project's budget, with what is left of each as they are typed. */
export function BudgetLines({ name, projectId, replacing }: BudgetLinesProps): ReactNode {
  const { record } = useFormState();
  const lines = useField<Declaration, string>(record, name).value as FormValues[];
  const input = { projectId: projectId ?? '', exceptIds: replacing?.flatMap((id) => id ?? []) };
  const budget = useQuery({
    ...query(expenseCalls.getBudget, input, { quiet: true, alsoOn: [project.service, capitalApply.service] }),
    enabled: Boolean(projectId),
  }).data?.items;
  // A line that still names an item of a project that was cleared keeps its column, to be cleared in turn.
  const isOnBudget = Boolean(projectId) || lines.some(({ budgetItemId }) => budgetItemId);
  const cells = useMemo(() => {
    const choices = Object.fromEntries((budget ?? []).map(({ id, itemName }) => [id, itemName]));
    return {
      budgetItemId: isOnBudget ? f.choice('预算项', choices, { required: Boolean(projectId) }) : null,
      ...(isOnBudget && { expenseCategory: null }),
    };
  }, [budget, isOnBudget, projectId]);
  return (
    <LinesSection of={record} name={name} cells={cells}>
      {budget && replacing && (
        <Stack as="ul" aria-label="预算余额" gap={3} mt={4} p={4} bg="bg.subtle" rounded="l2">
          {budget.map((item) => (
            <Room
              key={item.id}
              item={item}
              typed={typedTotal(lines.filter(({ budgetItemId }) => budgetItemId === item.id))}
            />
          ))}
        </Stack>
      )}
    </LinesSection>
  );
}
