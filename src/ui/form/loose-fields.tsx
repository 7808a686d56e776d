import { SimpleGrid } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '@/api/errors';
import { isWide, type Fields } from '@/domain/records/fields';
import { defaultOf, isBlank, readField } from '@/domain/records/read-field';
import { Labelled } from '../controls/controls';
import { FieldInput } from '../inputs/field-input';
import { asTyped, type FormValues } from '../inputs/form-values';

export interface LooseForm {
  values: FormValues;
  inputs: ReactNode;
  /** Shows what is wrong, and says whether nothing is. */
  isReady: () => boolean;
  /** Puts the server's errors at their fields, and passes on what is left to say. */
  blame: (error: unknown) => never;
}

/** Inputs for declared fields that are no record of their own: settings, or the arguments of a command. */
export function useLooseFields(fields: Fields, start: FormValues | null): LooseForm {
  const entries = Object.entries(fields);
  const [values, setValues] = useState<FormValues>(() =>
    Object.fromEntries(
      entries.map(([name, field]) => [name, asTyped(field, start?.[name] ?? defaultOf(field, new Date()))]),
    ),
  );
  const [errors, setErrors] = useState<Record<string, string | undefined>>({});

  function isReady(): boolean {
    const found = entries.map(
      ([name, field]) =>
        [
          name,
          field.required && isBlank(values[name]) ? `${field.label}不能为空` : readField(field, values[name]).error,
        ] as const,
    );
    setErrors(Object.fromEntries(found));
    return found.every(([, error]) => error === undefined);
  }

  function blame(error: unknown): never {
    const found = error instanceof ApiError ? (error.wire?.validationErrors ?? []) : [];
    setErrors(Object.fromEntries(found.map(({ members: [name = ''], message }) => [name, message])));
    const isAllShown = found.length > 0 && found.every(({ members: [name = ''] }) => name in fields);
    throw isAllShown ? new Error('请先更正标出的项目') : error;
  }

  const inputs = (
    <SimpleGrid
      gridTemplateColumns="repeat(auto-fill, minmax(max(200px, 30%), 1fr))"
      columnGap={6}
      rowGap={4}
      width="full"
    >
      {entries.map(([name, field]) => (
        <Labelled
          key={name}
          label={field.label}
          required={field.required}
          hint={field.hint}
          error={errors[name]}
          gridColumn={isWide(field) ? '1 / -1' : undefined}
        >
          <FieldInput
            field={field}
            value={values[name]}
            onChange={(value) => {
              setValues((old) => ({ ...old, [name]: value }));
              setErrors((old) => ({ ...old, [name]: undefined }));
            }}
          />
        </Labelled>
      ))}
    </SimpleGrid>
  );
  return { values, inputs, isReady, blame };
}
