import { Box, Fieldset, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { fixedOptions } from '@/domain/catalog/form-options';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { fieldFor, hasOptions, sourceOf, type Question } from '@/domain/forms/question';
import { hasIntegerId, isWide } from '@/domain/records/fields';
import type { Region } from '@/domain/reference/division';
import { capitalAmount, readMoney } from '@/domain/values/money';
import { AttachmentList, AttachmentsInput } from '../controls/attachments';
import { Check, Labelled, Select, toggled } from '../controls/controls';
import { useDictionary } from '../inputs/dictionary-select';
import { FieldInput } from '../inputs/field-input';
import type { FormValues } from '../inputs/form-values';
import { LinesInput } from '../inputs/lines-input';
import { RecordPicker } from '../inputs/picker';
import { RegionPicker } from '../inputs/region-picker';

export interface QuestionInputProps {
  asked: Question;
  /** As typed. */
  value: unknown;
  onChange: (value: unknown) => void;
  error?: string;
  disabled?: boolean;
}

/** Columns go by their place, since a designer's key could be one that the kit's lines keep for themselves. */
function LinesAnswer({
  asked: { label, columns = [] },
  value,
  onChange,
  error,
  disabled,
}: QuestionInputProps): ReactNode {
  const money = columns.flatMap(({ type }, index) => (type === 'Money' ? [index] : []));
  const lines = {
    label,
    fields: Object.fromEntries(columns.map((column, index) => [index, fieldFor(column)])),
    lineAmount: money.length === 1 ? (line: FormValues) => Number(line[String(money[0])] ?? 0) : undefined,
  };
  const typed = ((value ?? [{}]) as FormValues[]).map((line) =>
    Object.fromEntries(columns.map(({ key }, index) => [index, line[key]])),
  );
  const change = (next: FormValues[]): void =>
    onChange(next.map((line) => Object.fromEntries(columns.map(({ key }, index) => [key, line[index]]))));
  return (
    <LinesInput lines={lines} value={typed} onChange={change} disabled={disabled} showsMissing={error !== undefined} />
  );
}

/** A label for several controls. */
function Group({ asked, error, disabled, children }: QuestionInputProps & { children: ReactNode }): ReactNode {
  return (
    <Fieldset.Root invalid={error !== undefined} disabled={disabled} gridColumn="1 / -1" minW={0} spaceY={1.5}>
      <Fieldset.Legend>
        {asked.label}{' '}
        {asked.required && (
          <Span color="fg.error" aria-hidden>
            *
          </Span>
        )}
      </Fieldset.Legend>
      <Box>{children}</Box>
      {error === undefined ? (
        asked.hint && <Fieldset.HelperText fontSize="xs">{asked.hint}</Fieldset.HelperText>
      ) : (
        <Fieldset.ErrorText fontSize="xs">{error}</Fieldset.ErrorText>
      )}
    </Fieldset.Root>
  );
}

function OptionsAnswer(props: QuestionInputProps): ReactNode {
  const { asked, value, onChange, error, disabled } = props;
  const chosen = [value ?? []].flat().map(String).filter(Boolean);
  const fromDictionary = useDictionary(sourceOf(asked) === 'DataDictionary' ? asked.sourceName : undefined, chosen);
  const choices = { ...fromDictionary, ...fixedOptions(asked) };
  if (asked.type === 'Choices') {
    // An option that the form has dropped can be neither seen nor unticked, so it goes with the next change.
    const kept = chosen.filter((name) => Object.hasOwn(choices, name));
    return (
      <Group {...props}>
        <Flex wrap="wrap" columnGap={5} rowGap={1}>
          {Object.entries(choices).map(([name, label]) => (
            <Check
              key={name}
              checked={chosen.includes(name)}
              disabled={disabled}
              onChange={(isIn) => onChange(toggled(kept, name, isIn))}
            >
              {label}
            </Check>
          ))}
        </Flex>
      </Group>
    );
  }
  const to = sourceOf(asked) === 'Api' ? asked.sourceName : undefined;
  return (
    <Labelled label={asked.label} required={asked.required} hint={asked.hint} error={error} disabled={disabled}>
      {to ? (
        <RecordPicker
          to={to}
          value={chosen[0] === undefined ? null : hasIntegerId(to) ? Number(chosen[0]) : chosen[0]}
          onChange={onChange}
        />
      ) : (
        <Select choices={choices} blank="请选择" value={chosen[0] ?? ''} onChange={onChange} />
      )}
    </Labelled>
  );
}

function FilesAnswer({ value, onChange, disabled }: QuestionInputProps): ReactNode {
  const files = (value ?? []) as AttachmentInfo[];
  if (disabled) return <AttachmentList files={files} />;
  return (
    <AttachmentsInput
      files={files}
      canRemove={() => true}
      onRemove={(file) => onChange(files.filter((other) => other !== file))}
      onAdd={(added) => onChange([...files, ...added])}
    />
  );
}

/** One question of a custom form, with its label. It belongs in a grid. */
export function QuestionInput(props: QuestionInputProps): ReactNode {
  const { asked, value, onChange, error, disabled } = props;
  const { type, label, required, hint } = asked;
  if (hasOptions(asked)) return <OptionsAnswer {...props} />;
  if (type === 'Region')
    return (
      <RegionPicker
        {...{ label, required, hint, error, disabled, onChange }}
        value={(value ?? null) as Region | null}
      />
    );
  if (type === 'Files' || type === 'Lines')
    return <Group {...props}>{type === 'Files' ? <FilesAnswer {...props} /> : <LinesAnswer {...props} />}</Group>;
  const field = fieldFor(asked);
  const fen = type === 'Money' && typeof value === 'string' ? readMoney(value).value : undefined;
  return (
    <Labelled
      {...{ label, required, error, disabled }}
      hint={fen === undefined ? hint : capitalAmount(fen)}
      gridColumn={isWide(field) ? '1 / -1' : undefined}
    >
      <FieldInput field={field} value={value} onChange={onChange} />
    </Labelled>
  );
}
