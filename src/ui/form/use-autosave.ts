import { useEffect, useRef, useState } from 'react';
import { request } from '@/api/client';
import { formCacheCalls } from '@/domain/records/drafts';
import { isSecret, isSensitive } from '@/domain/records/fields';
import { changesFrom, type FormValues } from '../inputs/form-values';
import { useKept, type Kept } from '../kept-typing';
import type { FormOptions, RecordForm } from './use-record-form';

const EVERY_MS = 700;
/** A phone may drop a hidden tab with no further event. */
const LEAVINGS = ['pagehide', 'visibilitychange'];

export interface CacheKey {
  formType: string;
  hostId: string;
}

export type Typing = NonNullable<FormOptions['restored']>;

/** What was typed after the last autosave that the server took. */
export const useUnsent = ({ formType, hostId }: CacheKey): Kept<Typing> => useKept(`${formType} ${hostId}`);

/** Keeps unsaved typing on the server. Returns the way to forget it, for a save or a deliberate leave. */
export function useAutosave(state: RecordForm, key: CacheKey): () => Promise<void> {
  const unsent = useUnsent(key);
  const [opened] = useState(() => {
    // What came back from this tab alone is still unsent.
    const carried = unsent.read()?.changes ?? {};
    const known = Object.entries(structuredClone(state.form.getValues())).filter(([name]) => !(name in carried));
    return { values: Object.fromEntries(known), changes: state.changes() };
  });
  const latest = useRef({
    state,
    key,
    unsent,
    timer: 0,
    hasTyped: false,
    sent: Promise.resolve(),
    taken: opened,
    isForgotten: false,
  });
  useEffect(() => void Object.assign(latest.current, { state, key, unsent }));

  const without = (values: FormValues, isLeftOut: typeof isSecret): FormValues => {
    const { fields } = latest.current.state.record;
    return Object.fromEntries(Object.entries(values).filter(([name]) => !fields[name] || !isLeftOut(fields[name])));
  };

  // In order, so that a slow autosave cannot land after the delete that follows a save.
  function send(work: () => Promise<unknown>): Promise<void> {
    clearTimeout(latest.current.timer);
    latest.current.timer = 0;
    const ignore = (): void => {};
    latest.current.sent = latest.current.sent.then(work).then(ignore, ignore);
    return latest.current.sent;
  }
  const remove = (): Promise<unknown> => request(formCacheCalls.delete, latest.current.key, { quiet: true });
  function forget(): Promise<void> {
    latest.current.isForgotten = true;
    latest.current.unsent.write();
    return send(remove);
  }

  function keepUnsent(): void {
    latest.current.hasTyped = false;
    const { state: now, taken, isForgotten } = latest.current;
    const { form, version, creation } = now;
    // A field that was put back as it was saved is no change, but the server still has the typing.
    const names = Object.keys({ ...taken.changes, ...now.changes() });
    const typed = Object.fromEntries(names.map((name) => [name, form.getValues(name)]));
    const changes = without(changesFrom(taken.values, typed), (field) => isSecret(field) || isSensitive(field));
    const unanswered = creation.unanswered(form.getValues());
    const isEmpty = Object.keys(changes).length === 0 && !unanswered;
    latest.current.unsent.write(isForgotten || isEmpty ? undefined : { changes, version, unanswered });
  }

  function store(): Promise<void> {
    const { form, version, creation } = latest.current.state;
    const [values, changes] = [structuredClone(form.getValues()), without(latest.current.state.changes(), isSecret)];
    const data: Typing = { changes, version, unanswered: creation.unanswered(values) };
    async function put(): Promise<void> {
      if (Object.keys(changes).length === 0) await remove();
      else await request(formCacheCalls.set, { ...latest.current.key, data }, { quiet: true });
      latest.current.taken = { values, changes };
    }
    return send(() => put().finally(keepUnsent));
  }

  const keepNow = useRef(keepUnsent);
  const storeNow = useRef(store);
  // A Create's key is written down as it leaves, since a reload may come before its answer.
  const { key: creationKey } = state.creation;
  const storedKey = useRef(creationKey);
  useEffect(() => {
    if (storedKey.current === creationKey) return;
    storedKey.current = creationKey;
    latest.current.isForgotten = false;
    keepNow.current();
    void storeNow.current();
  }, [creationKey]);
  const onTyping = useRef(() => {
    latest.current.isForgotten = false;
    latest.current.hasTyped = true;
    // Not put off by more typing, which may never pause.
    latest.current.timer ||= window.setTimeout(() => void store(), EVERY_MS);
  });
  const { subscribe } = state.form;
  useEffect(() => {
    const timers = latest.current;
    const unsubscribe = subscribe({ formState: { values: true }, callback: () => onTyping.current() });
    // Not at each key, since a long form takes a while to write down.
    const beforeLeaving = (): void => (timers.hasTyped ? keepNow.current() : undefined);
    for (const event of LEAVINGS) addEventListener(event, beforeLeaving);
    return () => {
      for (const event of LEAVINGS) removeEventListener(event, beforeLeaving);
      beforeLeaving();
      unsubscribe();
      clearTimeout(timers.timer);
      timers.timer = 0;
    };
  }, [subscribe]);
  return forget;
}
