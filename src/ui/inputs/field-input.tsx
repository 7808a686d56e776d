import { Button, Flex, Input, InputGroup, Textarea, useFieldContext } from '@chakra-ui/react';
import type { MouseEvent, ReactNode, RefCallback } from 'react';
import type { Field, RecordId } from '@/domain/records/fields';
import { hasDefault } from '@/domain/records/fields';
import { readDate } from '@/domain/values/dates';
import { readMoney, toYuan } from '@/domain/values/money';
import { isMasked } from '@/domain/values/text';
import { Select } from '../controls/controls';
import { RichTextInput } from '../rich-text/rich-text';
import { DATE_PLACEHOLDER, WithCalendar } from './calendar';
import { DictionarySelect } from './dictionary-select';
import { ImageInput } from './image-input';
import { RecordPicker } from './picker';
import { RefsPicker } from './refs-picker';
import { useTyping } from './use-typing';

export interface FieldInputProps {
  field: Field;
  /** As typed: text for everything but a reference. */
  value: unknown;
  onChange: (value: unknown) => void;
  onBlur?: () => void;
  ref?: RefCallback<HTMLElement>;
}

const TIDY: Partial<Record<Field['kind'], (text: string) => string>> = {
  money(text) {
    const { value: fen } = readMoney(text);
    return fen === undefined ? text : toYuan(fen).toFixed(2);
  },
  date: (text) => readDate(text).value ?? text,
};

/** Follows the box of a masked value, and empties it to be typed anew. */
function RetypeButton({ onClear }: { onClear: () => void }): ReactNode {
  function clear({ currentTarget }: MouseEvent): void {
    currentTarget.parentElement?.querySelector('input')?.focus();
    onClear();
  }
  return (
    <Button variant="ghost" disabled={useFieldContext()?.disabled} onClick={clear}>
      重填
    </Button>
  );
}

/** The control for one declared field, with no label. Amounts are text, since a number input drops `。` in silence. */
export function FieldInput({ field, value, onChange, onBlur, ref }: FieldInputProps): ReactNode {
  const text =
    typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
  const typing = { ...useTyping({ text, onChange, onBlur, ref, tidy: TIDY[field.kind] }), autoComplete: 'off' };
  switch (field.kind) {
    case 'text':
      if (field.multiline) return <Textarea {...typing} rows={3} fieldSizing="content" minH={20} />;
      if (field.secret) return <Input {...typing} type="password" autoComplete="new-password" />;
      if (!field.sensitive) return <Input {...typing} />;
      return (
        <Flex gap={2} width="full">
          <Input {...typing} readOnly={isMasked(text)} />
          {isMasked(text) && <RetypeButton onClear={() => onChange('')} />}
        </Flex>
      );
    case 'richText':
      return <RichTextInput label={field.label} value={text} onChange={onChange} onBlur={onBlur} inputRef={ref} />;
    case 'image':
      return <ImageInput label={field.label} value={text} onChange={onChange} />;
    case 'money':
      // A phone's decimal keypad has no minus sign.
      return (
        <InputGroup startElement="¥">
          <Input {...typing} inputMode={field.positive ? 'decimal' : undefined} fontVariantNumeric="tabular-nums" />
        </InputGroup>
      );
    case 'integer':
      return <Input {...typing} inputMode="numeric" />;
    case 'decimal':
      return <Input {...typing} inputMode="decimal" />;
    case 'instant':
      return (
        <WithCalendar text={text} withTime onPick={onChange}>
          <Input {...typing} placeholder={`${DATE_PLACEHOLDER} 时:分`} />
        </WithCalendar>
      );
    case 'date':
      return (
        <WithCalendar text={text} onPick={onChange}>
          <Input {...typing} placeholder={DATE_PLACEHOLDER} />
        </WithCalendar>
      );
    case 'choice':
      return (
        <Select
          ref={ref}
          choices={field.choices}
          value={text}
          blank={hasDefault(field) && text ? undefined : '请选择'}
          onChange={onChange}
        />
      );
    case 'boolean':
      return (
        <Select
          ref={ref}
          choices={{ true: '是', false: '否' }}
          value={text}
          blank={text ? undefined : '请选择'}
          onChange={onChange}
        />
      );
    case 'ref':
      if (field.dictionary)
        return <DictionarySelect ref={ref} dictionary={field.dictionary} value={text} onChange={onChange} />;
      return (
        <RecordPicker
          to={field.to}
          among={field.among}
          value={(value ?? null) as RecordId | null}
          onChange={onChange}
        />
      );
    case 'structured':
      if (field.refs) return <RefsPicker to={field.refs} value={value as RecordId[]} onChange={onChange} />;
      throw new Error(`${field.label} needs an editor of its own`);
  }
}
