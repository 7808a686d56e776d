import { Span, Text } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReportCell, ReportTable } from '@/domain/finance/annual-report';
import { ACCOUNTING } from '@/domain/finance/chart';
import { Amount } from '@/features/finance/accounting/parts';
import { linesLink } from '@/features/finance/paths';
import { copyText } from '@/ui/controls/copy-field';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel, QuietButton, TextLink } from '@/ui/page';
import { useMay } from '@/ui/viewer';

type Format = ReportTable['columns'][number]['format'];

/** As a form or a spreadsheet takes it: plain numbers, and text that cannot become a formula or a second cell. */
function pasted(value: ReportCell['value'], format?: Format): string {
  if (typeof value === 'number') return value.toFixed(2) + (format === 'percent' ? '%' : '');
  return (value ?? '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^[=+\-@"]/, "'$&");
}

const textOf = ({ columns, rows }: ReportTable): string =>
  [
    columns.map(({ label }) => label),
    ...rows.map((row) => row.map(({ value }, index) => pasted(value, columns[index]?.format))),
  ]
    .map((cells) => cells.join('\t'))
    .join('\n');

/** A statement leaves its zeros blank. In the other tables a blank would look like a figure that is missing. */
function shown(value: ReportCell['value'], format: Format, table: ReportTable, to?: string): ReactNode {
  if (typeof value === 'number') {
    if (format === 'percent') return pasted(value, format);
    if (value !== 0) return <Amount yuan={value} to={to} />;
    return table.part === 'Statements' ? '' : <Span color="fg.muted">0.00</Span>;
  }
  if (!value) return '';
  return to ? (
    <TextLink to={to} display="inline">
      {value}
    </TextLink>
  ) : (
    <Span display="inline-block" maxW="32em">
      {value.split(/(\d{4}-\d\d-\d\d)/).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <Span key={part + String(index)} whiteSpace="nowrap">
            {part}
          </Span>
        ),
      )}
    </Span>
  );
}

export function TablePanel({ table }: { table: ReportTable }): ReactNode {
  const { title, note, columns, rows } = table;
  const hasBooks = useMay(ACCOUNTING)('List');
  const copy = rows.length > 0 && (
    <QuietButton size="xs" aria-label={`复制${title}`} onClick={() => copyText(textOf(table))}>
      <Copy /> 复制
    </QuietButton>
  );
  return (
    <Panel title={title} actions={copy}>
      <PlainTable<{ id: number; cells: ReportCell[] }>
        label={title}
        empty="没有"
        items={rows.map((cells, id) => ({ id, cells }))}
        columns={columns.map(({ label, format }, index) => ({
          label,
          alignEnd: format !== 'text',
          cell({ cells }) {
            const { value = null, lines, url } = cells[index] ?? {};
            return shown(
              value,
              format,
              table,
              lines && hasBooks ? linesLink(lines, `${cells[0]?.value}（${label}）`) : url,
            );
          },
        }))}
      />
      {note && (
        <Text color="fg.muted" fontSize="xs" mt={3}>
          {note}
        </Text>
      )}
    </Panel>
  );
}
