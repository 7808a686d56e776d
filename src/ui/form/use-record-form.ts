import { useMutation } from '@tanstack/react-query';
import { createContext, use, useRef, useState } from 'react';
import { useForm, type UseFormReturn } from 'react-hook-form';
import { request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { refreshService } from '@/api/queries';
import { callsOf } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import { changesFrom, errorsIn, formValuesOf, inputOf, type FormValues, type Stage } from '../inputs/form-values';
import { useCreation, type Creation, type Unanswered, type Unheard } from './use-creation';

export interface FormOptions {
  record: Declaration;
  /** The record as it was when the form opened. Later readings are ignored, so a refresh never overwrites typing. */
  dto?: Dto;
  /** Starting values of a new record. */
  preset?: FormValues;
  /** Autosaved typing, with the version that it was typed against. */
  restored?: { changes: FormValues; version?: number; unanswered?: Unanswered };
  /** Only follow-up fields and added files may change. */
  isAmending?: boolean;
  /** Sends the whole form by a call of its own, in place of Create and Update. */
  send?: (input: FormValues, stage: Stage) => Promise<Dto>;
  onSaved: (dto: Dto, stage: Stage) => Promise<void> | void;
}

export interface RecordForm extends Pick<FormOptions, 'record' | 'dto' | 'isAmending'> {
  form: UseFormReturn<FormValues>;
  version?: number;
  creation: Pick<Creation, 'key' | 'unanswered'>;
  /** What differs from the saved record. */
  changes: () => FormValues;
  discard: () => void;
  /** With `isRestReady` false it only shows its errors: something outside it is not ready. */
  save: (stage: Stage, isRestReady?: boolean) => void;
  isSaving: boolean;
  error: Error | null;
  /** The fields that someone else changed meanwhile, once a save has met that. */
  conflict?: string[];
}

export const RecordFormContext = createContext<RecordForm | null>(null);

export function useFormState(): RecordForm {
  const state = use(RecordFormContext);
  if (!state) throw new Error('An input was drawn outside a record form');
  return state;
}

export function useRecordForm({
  record,
  dto: opened,
  preset,
  restored,
  isAmending,
  send,
  onSaved,
}: FormOptions): RecordForm {
  const calls = callsOf(record);
  const [base, setBase] = useState(() => ({
    dto: opened,
    values: formValuesOf(record, opened, preset),
    version: restored?.version ?? opened?.version,
  }));
  const [conflict, setConflict] = useState<string[]>();
  const stage = useRef<Stage>('draft');
  const form = useForm<FormValues>({
    defaultValues: { ...base.values, ...restored?.changes },
    mode: 'onTouched',
    resolver: (values) =>
      ({ values, errors: errorsIn(record, values, stage.current) }) as {
        values: FormValues;
        errors: Record<string, never>;
      },
  });
  const changes = (): FormValues => changesFrom(base.values, form.getValues());
  const creation = useCreation(record, form.getValues(), restored?.unanswered);

  /** Lays this person's changes over the other's, for them to look at and save again. */
  async function rebase(id: Dto['id']): Promise<void> {
    const latest = await request(calls.get, { id });
    if (latest.version === base.version) return;
    const values = formValuesOf(record, latest);
    form.reset({ ...values, ...changes() });
    setConflict(Object.keys(changesFrom(base.values, values)));
    setBase({ dto: latest, values, version: latest.version });
  }

  // Quietly, since the form itself shows a refusal.
  const update = (id: Dto['id'], version: number, changed: FormValues): Promise<Dto> =>
    request(calls.update, { ...inputOf(changed), id, version }, { quiet: true });

  /** From here on the form is that record's. */
  async function adopt({ dto, version }: Unheard, sent: FormValues): Promise<Dto> {
    setBase({ dto, values: sent, version });
    const corrections = changesFrom(sent, form.getValues());
    return Object.keys(corrections).length > 0 ? update(dto.id, version, corrections) : dto;
  }

  function write(): Promise<Dto> {
    if (send) return send(inputOf(form.getValues()), stage.current);
    return base.dto ? update(base.dto.id, base.version ?? 0, changes()) : creation.create(form.getValues(), adopt);
  }

  // `isPending` arrives a render later, which is too late for the second half of a double click.
  const isWriting = useRef(false);
  const { mutate, isPending, error } = useMutation({
    onSettled: () => void (isWriting.current = false),
    mutationFn: async () => {
      setConflict(undefined);
      const saved = await write();
      const values = formValuesOf(record, saved);
      setBase({ dto: saved, values, version: saved.version });
      form.reset(values);
      await refreshService(record.service);
      await onSaved(saved, stage.current);
    },
    onError: async (failure) => {
      if (!(failure instanceof ApiError)) return;
      const atFields = (failure.wire?.validationErrors ?? []).filter(
        ({ members: [name = ''] }) => name in record.fields,
      );
      for (const [
        index,
        {
          members: [name = ''],
          message,
        },
      ] of atFields.entries())
        form.setError(name, { message }, { shouldFocus: index === 0 });
      if (failure.status === 409 && atFields.length === 0 && base.dto && !send)
        await rebase(base.dto.id).catch(() => {});
    },
  });

  function save(wanted: Stage, isRestReady = true): void {
    if (isWriting.current) return;
    stage.current = wanted;
    void form.handleSubmit(() => {
      if (!isRestReady || isWriting.current) return;
      isWriting.current = true;
      mutate();
    })();
  }
  function discard(): void {
    form.reset(base.values);
    creation.forget();
    setBase({ ...base, version: base.dto?.version });
  }
  return {
    record,
    dto: base.dto,
    isAmending,
    form,
    version: base.version,
    creation,
    changes,
    discard,
    save,
    isSaving: isPending,
    error,
    conflict,
  };
}
