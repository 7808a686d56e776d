import { Field, Link, SimpleGrid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useFormState as useErrors } from 'react-hook-form';
import { fieldOf, type Declaration, type FieldName, type Values } from '@/domain/records/declaration';
import { isWide } from '@/domain/records/fields';
import { capitalAmount, readMoney } from '@/domain/values/money';
import { AttachmentsInput } from '../controls/attachments';
import { Check, Labelled } from '../controls/controls';
import { FieldInput } from '../inputs/field-input';
import { ATTACHMENTS, attachmentsIn, type FormValues } from '../inputs/form-values';
import { focusLine } from '../inputs/line';
import { LinesInput, type LinesInputProps } from '../inputs/lines-input';
import { Panel } from '../page';
import { Notice, RefusalNotice } from '../states';
import { PlaceInput } from './place-input';
import { RegionInput } from './region-input';
import { useFormState } from './use-record-form';

export interface BoundField<Value> {
  value: Value;
  /** Takes the value, or what was typed for it, which saving reads and checks. */
  onChange: (value: Value | string | null) => void;
  error?: string;
}

/** A structured field's value, for an editor of its own. */
export function useField<D extends Declaration, Name extends FieldName<D>>(
  _record: D,
  name: Name,
): BoundField<NonNullable<Values<D>[Name & keyof Values<D>]>> {
  const { field, fieldState } = useController({ control: useFormState().form.control, name });
  const value = field.value as NonNullable<Values<D>[Name & keyof Values<D>]>;
  return { value, onChange: field.onChange, error: fieldState.error?.message };
}

export function DeclaredInput({ name }: { name: string }): ReactNode {
  const { record, form, isAmending } = useFormState();
  const {
    field: { value, onChange, onBlur, ref },
    fieldState,
  } = useController({ control: form.control, name });
  const field = fieldOf(record, name);
  const disabled = isAmending && !field.followUp;
  if (field.kind === 'text' && field.region)
    return (
      <RegionInput
        label={field.label}
        required={field.required}
        disabled={disabled}
        error={fieldState.error?.message}
      />
    );
  if (field.kind === 'boolean') {
    return (
      <Field.Root disabled={disabled} justifyContent="end" gap={0}>
        <Check checked={value === true} onChange={onChange} minH={9}>
          {field.label}
        </Check>
        {field.hint && <Field.HelperText>{field.hint}</Field.HelperText>}
      </Field.Root>
    );
  }
  const fen = field.kind === 'money' && typeof value === 'string' ? readMoney(value).value : undefined;
  return (
    <Labelled
      label={field.label}
      required={field.required}
      disabled={disabled}
      hint={fen === undefined ? field.hint : capitalAmount(fen)}
      error={fieldState.error?.message}
      gridColumn={isWide(field) ? '1 / -1' : undefined}
    >
      {field.kind === 'text' && field.place ? (
        <PlaceInput value={typeof value === 'string' ? value : ''} onChange={onChange} onBlur={onBlur} ref={ref} />
      ) : (
        <FieldInput field={field} value={value} onChange={onChange} onBlur={onBlur} ref={ref} />
      )}
    </Labelled>
  );
}

interface InputsProps<D extends Declaration> {
  of: D;
  names: readonly FieldName<D>[];
  /** With a title it is a section of a page; without, a bare grid for a dialog. */
  title?: string;
}

/** For a `FieldGrid` that has controls of its own as well. */
export const DeclaredInputs = <D extends Declaration>({ names }: Omit<InputsProps<D>, 'title'>): ReactNode =>
  names.map((name) => <DeclaredInput key={name} name={name} />);

export function Inputs<D extends Declaration>({ title, ...fields }: InputsProps<D>): ReactNode {
  return (
    <FieldGrid title={title}>
      <DeclaredInputs {...fields} />
    </FieldGrid>
  );
}

/** The layout of `Inputs`, for a section with controls of its own. */
export function FieldGrid({ title, children }: { title?: string; children: ReactNode }): ReactNode {
  const grid = (
    <SimpleGrid columns={title ? { base: 1, sm: 2, xl: 3 } : { base: 1, sm: 2 }} columnGap={6} rowGap={4}>
      {children}
    </SimpleGrid>
  );
  return title ? <Panel title={title}>{grid}</Panel> : grid;
}

interface LinesSectionProps<D extends Declaration> extends Pick<LinesInputProps, 'cells'> {
  of: D;
  name: FieldName<D>;
  /** Below the lines. */
  children?: ReactNode;
}

/** Apart from its section, which a key need not redraw. */
function BoundLines({ name, ...shape }: { name: string } & Pick<LinesInputProps, 'lines' | 'cells'>): ReactNode {
  const { form, isAmending } = useFormState();
  const {
    field: { value, onChange, ref },
    fieldState: { error },
  } = useController({ control: form.control, name });
  function register(lines: HTMLDivElement | null): void {
    function focus(): void {
      const [line] = /第 \d+ 行/.exec(form.getFieldState(name).error?.message ?? '') ?? [];
      const faulty = lines?.querySelector(`[aria-label="${line}"]`);
      if (faulty) focusLine(faulty);
      else lines?.focus();
    }
    if (lines) ref({ focus });
  }
  return (
    <div ref={register} tabIndex={-1}>
      <LinesInput
        {...shape}
        value={value as FormValues[]}
        onChange={onChange}
        disabled={isAmending}
        showsMissing={error !== undefined}
      />
    </div>
  );
}

/** A section for a record's line items. */
export function LinesSection<D extends Declaration>({
  of: record,
  name,
  cells,
  children,
}: LinesSectionProps<D>): ReactNode {
  const field = fieldOf(record, name);
  if (field.kind !== 'structured' || !field.lines) throw new Error(`${name} holds no lines`);
  return (
    <Panel title={field.label}>
      <BoundLines name={name} lines={field.lines} cells={cells} />
      {children}
    </Panel>
  );
}

export function AttachmentsSection({ title = '附件' }: { title?: string }): ReactNode {
  const { form, dto, isAmending } = useFormState();
  const { field } = useController({ control: form.control, name: ATTACHMENTS });
  const files = attachmentsIn({ [ATTACHMENTS]: field.value });
  return (
    <Panel title={title}>
      <AttachmentsInput
        files={files}
        canRemove={({ id }) => !isAmending || !dto?.attachments?.some((signed) => signed.id === id)}
        onRemove={(file) => field.onChange(files.filter((other) => other !== file))}
        onAdd={(added) => field.onChange([...attachmentsIn(form.getValues()), ...added])}
      />
    </Panel>
  );
}

/** Why the last save did not happen. Each field's error is a link to that field. */
export function FormProblems(): ReactNode {
  const { record, form, error, conflict } = useFormState();
  const { errors, submitCount } = useErrors({ control: form.control });
  const listed = submitCount > 0 ? Object.entries(errors) : [];
  if (conflict) {
    const labels = conflict.map((name) => record.fields[name]?.label ?? '附件').join('、');
    return (
      <Notice status="error">
        这条记录在您打开之后已被其他人修改{labels && `（${labels}）`}
        。表单已换上最新内容，您改过的项目仍是您填的。请核对后再保存。
      </Notice>
    );
  }
  if (listed.length === 0) return <RefusalNotice error={error} />;
  return (
    <Notice status="error">
      请先更正：
      {listed.map(([name, problem]) => (
        <Link key={name} asChild color="inherit" variant="underline" me={3} textAlign="start">
          <button type="button" onClick={() => form.setFocus(name)}>
            {problem?.message}
          </button>
        </Link>
      ))}
    </Notice>
  );
}
