import { Box, Flex, Grid, Heading, Stack, Table, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import {
  booksCalls,
  statementNames,
  type LineQuery,
  type Period,
  type Statement,
  type StatementName,
} from '@/domain/finance/books';
import { financePages } from '@/domain/finance/pages';
import { groupBy } from '@/domain/values/group-by';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { linesLink } from '@/features/finance/paths';
import { useUrlState } from '@/ui/list/use-list';
import { Paper, Printable } from '@/ui/printable';
import { Loaded } from '@/ui/states';
import { useViewer } from '@/ui/viewer';
import { Amount, PeriodSelect, usePeriod } from './parts';

const INDENTS = { Heading: 1, Total: 1, Item: { base: 3, md: 6 }, Part: { base: 6, md: 10 } };
const SIDE_BY_SIDE = { gridTemplateColumns: 'repeat(2, minmax(0, 1fr))' };
const NOT_ON_PHONES = { '@media screen and (max-width: 640px)': { display: 'none' } };
const CELLS = {
  '& td, & th': {
    borderWidth: 1,
    borderColor: 'border.muted',
    height: 8,
    py: 0.5,
    pe: { base: 1, md: 2 },
    fontSize: { base: 'xs', md: 'sm' },
    _print: { height: 5, py: 0, fontSize: '2xs' },
  },
};

function Form({ head, columns, rows }: { head: string } & Pick<Statement, 'columns' | 'rows'>): ReactNode {
  const groups = [...groupBy(columns, ({ group }) => group)].filter(([group]) => group !== null);
  const keyOf = (index: number): string => [columns[index]?.group, columns[index]?.label].join('');
  const hasFigures = (group: string | null): boolean =>
    rows.some(({ figures }) => figures.some(({ money }, index) => money !== 0 && columns[index]?.group === group));
  const { auditor } = useViewer();
  // Last year's column is part of this year's statement, and its vouchers are not.
  const opens = ({ year = 0 }: LineQuery): boolean => auditor?.years.includes(year) ?? true;
  const isAnyFilled = groups.some(([group]) => hasFigures(group));
  // A blank group, such as last year in the first, would fill a phone's screen.
  const lookOf = (group: string | null = null): object | undefined =>
    isAnyFilled && !hasFigures(group) ? NOT_ON_PHONES : undefined;
  const labels = columns.map(({ group, label }, index) => (
    <Table.ColumnHeader key={keyOf(index)} css={lookOf(group)} textAlign="end" whiteSpace="nowrap">
      {label}
    </Table.ColumnHeader>
  ));
  return (
    <Box overflowX="auto" role="group" aria-label={head} tabIndex={0}>
      <Table.Root size="sm" css={CELLS}>
        <Table.Header>
          <Table.Row bg="bg.subtle">
            <Table.ColumnHeader rowSpan={groups.length > 0 ? 2 : 1} minW={groups.length > 0 ? '11em' : '6em'}>
              {head}
            </Table.ColumnHeader>
            {groups.length === 0 && labels}
            {groups.map(([group, own]) => (
              <Table.ColumnHeader key={group} css={lookOf(group)} colSpan={own.length} textAlign="center">
                {group}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
          {groups.length > 0 && <Table.Row bg="bg.subtle">{labels}</Table.Row>}
        </Table.Header>
        <Table.Body>
          {rows.map(({ label, style, figures }, place) => (
            // Each part of the cash flow statement has subtotals of the same name.
            <Table.Row
              key={label + rows[place - 1]?.label}
              fontWeight={style === 'Item' || style === 'Part' ? undefined : 'semibold'}
            >
              <Table.Cell ps={INDENTS[style]} colSpan={style === 'Heading' ? columns.length + 1 : 1}>
                {label}
              </Table.Cell>
              {figures.map(({ money, lines }, index) => (
                <Table.Cell key={keyOf(index)} css={lookOf(columns[index]?.group)} textAlign="end">
                  <Amount
                    yuan={money}
                    to={opens(lines) ? linesLink(lines, `${label}（${keyOf(index)}）`) : undefined}
                  />
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}

function Sheet({ title, form, period, columns, rows }: Statement): ReactNode {
  const liabilities = rows.findIndex(({ label }) => label === '资产总计') + 1;
  return (
    <Stack gap={3} containerType="inline-size">
      <Heading as="h2" size="lg" textAlign="center">
        {title}
      </Heading>
      <Flex justify="space-between" columnGap={4} wrap="wrap" color="fg.muted">
        <Text>编制单位：{useViewer().tenant.name}</Text>
        <Text>{period}</Text>
        <Text>{form}　单位：元</Text>
      </Flex>
      {liabilities > 0 ? (
        <Grid
          gap={3}
          templateColumns="minmax(0, 1fr)"
          css={{ '@container (min-width: 680px)': SIDE_BY_SIDE, _print: SIDE_BY_SIDE }}
        >
          <Form head="资产" columns={columns} rows={rows.slice(0, liabilities)} />
          <Form head="负债和净资产" columns={columns} rows={rows.slice(liabilities)} />
        </Grid>
      ) : (
        <Form head="项目" columns={columns} rows={rows} />
      )}
    </Stack>
  );
}

export function StatementSheet({ name, period }: { name: StatementName; period: Period }): ReactNode {
  const statement = useQuery(query(booksCalls.getStatement, { name, ...period }, ON_POSTING));
  return <Loaded query={statement}>{(data) => <Sheet {...data} />}</Loaded>;
}

export function PrintedStatements(): ReactNode {
  const state = useUrlState();
  const period = usePeriod(state);
  return (
    <Printable
      back={`${financePages.books.url}?${new URLSearchParams(state.params)}`}
      tools={<PeriodSelect state={state} />}
    >
      <Heading as="h1" srOnly>
        会计报表
      </Heading>
      {(Object.keys(statementNames) as StatementName[]).map((name) => (
        <Paper key={name}>
          <StatementSheet name={name} period={period} />
          <Flex justify="space-between" pe="15%" color="fg.muted">
            {['单位负责人', '财务负责人', '制表'].map((role) => (
              <Text key={role}>{role}：</Text>
            ))}
          </Flex>
        </Paper>
      ))}
    </Printable>
  );
}
