import { Box, Flex, Grid, IconButton, Span, Text } from '@chakra-ui/react';
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { lineFields } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';
import type { Lines } from '@/domain/records/lines';
import { readField } from '@/domain/records/read-field';
import { capitalAmount, toYuan } from '@/domain/values/money';
import { blankLine, type FormValues } from '../form/form-values';
import { QuietButton } from '../page';
import { Money } from '../values';
import { Labelled } from './controls';
import { FieldInput } from './field-input';

const WIDTHS: Partial<Record<Field['kind'], string>> = {
  ref: '5fr',
  integer: '1.3fr',
  decimal: '1.3fr',
  date: '2.4fr',
};

export interface LinesInputProps {
  /** By field: another field to draw it as, or null to leave it out. */
  cells?: Record<string, Field | null>;
  lines: Lines;
  value: FormValues[];
  onChange: (value: FormValues[]) => void;
  disabled?: boolean;
  /** Marks the required cells that are empty, once a save has been refused. */
  showsMissing: boolean;
}

/** An editable table with a running total. On a phone each line is a card. */
export function LinesInput({ lines, value, onChange, disabled, showsMissing, cells = {} }: LinesInputProps): ReactNode {
  const fields = lineFields(lines)
    .filter(([name, field]) => !field.computed && !field.internal && cells[name] !== null)
    .map(([name, field]) => [name, cells[name] ?? field] as const);
  const columns = `${fields.map(([, field]) => `minmax(0, ${WIDTHS[field.kind] ?? '2fr'})`).join(' ')} 32px`;
  const read = (line: FormValues): FormValues =>
    Object.fromEntries(fields.map(([name, field]) => [name, readField(field, line[name]).value]));
  const total = lines.lineAmount && value.reduce((sum, line) => sum + (lines.lineAmount?.(read(line)) ?? 0), 0);

  return (
    <Box>
      {value.map((line, index) => (
        <Grid
          key={index}
          role="group"
          aria-label={`第 ${index + 1} 行`}
          templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', md: columns }}
          gap={2}
          alignItems="end"
          pb={{ base: 3, md: 0 }}
          mb={{ base: 3, md: 2 }}
          borderBottomWidth={{ base: 1, md: 0 }}
        >
          {fields.map(([name, field]) => {
            const { value: cell, error } = readField(field, line[name]);
            return (
              <Labelled
                key={name}
                label={field.label}
                required={field.required}
                disabled={disabled}
                invalid={showsMissing && (error !== undefined || (field.required === true && cell === null))}
                gridColumn={field.kind === 'ref' ? { base: '1 / -1', md: 'auto' } : undefined}
                css={index > 0 ? { '& > label': { md: { srOnly: true } } } : undefined}
              >
                <FieldInput
                  field={field}
                  value={line[name]}
                  onChange={(typed) => onChange(value.with(index, { ...line, [name]: typed }))}
                />
              </Labelled>
            );
          })}
          <IconButton
            variant="ghost"
            colorPalette="gray"
            justifySelf="end"
            aria-label={`删除第 ${index + 1} 行`}
            disabled={disabled}
            onClick={() => onChange(value.toSpliced(index, 1))}
          >
            <Trash2 />
          </IconButton>
        </Grid>
      ))}
      <Flex align="center" justify="space-between" gap={3} wrap="wrap" mt={3}>
        <QuietButton size="xs" disabled={disabled} onClick={() => onChange([...value, blankLine(lines)])}>
          <Plus />
          添加一行
        </QuietButton>
        {total !== undefined && (
          <Text role="status" aria-label="合计">
            合计 <Money yuan={toYuan(total)} fontWeight="semibold" />{' '}
            <Span color="fg.muted" fontSize="xs">
              {capitalAmount(total)}
            </Span>
          </Text>
        )}
      </Flex>
    </Box>
  );
}
