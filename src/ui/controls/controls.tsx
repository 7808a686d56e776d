import {
  Checkbox,
  Field,
  NativeSelect,
  type CheckboxRootProps,
  type FieldRootProps,
  type NativeSelectFieldProps,
} from '@chakra-ui/react';
import type { ReactNode, Ref } from 'react';
import type { Choices } from '@/domain/records/fields';

interface SelectProps extends Omit<NativeSelectFieldProps, 'onChange'> {
  choices: Choices;
  value: string;
  /** The label of the empty choice, where there is one. */
  blank?: string;
  onChange: (value: string) => void;
  ref?: Ref<HTMLSelectElement>;
}

/** The browser's own list, which suits phones and needs no care inside dialogs. */
export function Select({ choices, blank, onChange, width, ...props }: SelectProps): ReactNode {
  return (
    <NativeSelect.Root size="sm" width={width}>
      <NativeSelect.Field {...props} onChange={({ target }) => onChange(target.value)}>
        {blank !== undefined && <option value="">{blank}</option>}
        {Object.entries(choices).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}

interface CheckProps extends Omit<CheckboxRootProps, 'onChange'> {
  onChange: (checked: boolean) => void;
  /** For a box with no visible label. */
  name?: string;
}

export function Check({ onChange, name, children, ...props }: CheckProps): ReactNode {
  return (
    <Checkbox.Root
      size="sm"
      minH={6}
      minW={6}
      cursor="pointer"
      {...props}
      onCheckedChange={({ checked }) => onChange(checked === true)}
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control
        _disabled={{ opacity: 0.6 }}
        css={{ '&[data-state=unchecked]': { borderColor: 'fg.subtle' } }}
      />
      <Checkbox.Label fontWeight="normal" srOnly={!children}>
        {children ?? name}
      </Checkbox.Label>
    </Checkbox.Root>
  );
}

export function toggled<Item>(items: readonly Item[], item: Item, isIn: boolean): Item[] {
  return isIn ? [...new Set([...items, item])] : items.filter((other) => other !== item);
}

interface LabelledProps extends FieldRootProps {
  label: string;
  hint?: ReactNode;
  error?: string;
}

/** A control with its label above it, and its error or hint below. */
export function Labelled({ label, hint, error, children, ...props }: LabelledProps): ReactNode {
  return (
    <Field.Root invalid={error !== undefined} minW={0} {...props}>
      <Field.Label _disabled={{ opacity: 1, color: 'fg.muted' }}>
        {label}
        <Field.RequiredIndicator />
      </Field.Label>
      {children}
      {error === undefined ? (
        hint && <Field.HelperText>{hint}</Field.HelperText>
      ) : (
        <Field.ErrorText>{error}</Field.ErrorText>
      )}
    </Field.Root>
  );
}
