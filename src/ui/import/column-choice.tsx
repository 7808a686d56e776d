import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Labelled, Select } from '../controls/controls';

interface ColumnChoiceProps<Options> {
  column: { index: number; name: string; example: string };
  takenFor: string | null;
  choices: Record<string, string>;
  blank: string;
  options: Options;
  disabled: boolean;
  onChange: (options: Options) => void;
}

/** What one column of a file is taken for, with a cell of it as an example. */
export function ColumnChoice<Options extends { mapping?: string[] }>(props: ColumnChoiceProps<Options>): ReactNode {
  const { column, takenFor, choices, blank, options, disabled, onChange } = props;
  const example = (
    <Text as="span" lineClamp={1}>
      {column.example || '（空）'}
    </Text>
  );
  return (
    <Labelled label={column.name} hint={example} disabled={disabled}>
      <Select
        choices={choices}
        blank={blank}
        value={takenFor ?? ''}
        onChange={(to) => onChange({ ...options, mapping: [...(options.mapping ?? []), `${column.index}:${to}`] })}
      />
    </Labelled>
  );
}

interface SheetChoiceProps {
  report: { sheets: string[]; sheet: string };
  disabled: boolean;
  onPick: (sheet: string) => void;
}

export const SheetChoice = ({ report: { sheets, sheet }, disabled, onPick }: SheetChoiceProps): ReactNode =>
  sheets.length > 1 && (
    <Labelled label="工作表" orientation="horizontal" maxW="xs" disabled={disabled}>
      <Select choices={Object.fromEntries(sheets.map((name) => [name, name]))} value={sheet} onChange={onPick} />
    </Labelled>
  );
