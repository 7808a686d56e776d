import { useEffect, useRef } from 'react';
import { request } from '@/api/client';
import { isSecret } from '@/domain/records/fields';
import { formCacheCalls } from '@/domain/records/drafts';
import type { RecordForm } from './use-record-form';

// Shorter than the second between the warning that a token expires and the redirect.
const PAUSE_MS = 700;

export interface CacheKey {
  formType: string;
  hostId: string;
}

/** Keeps unsaved typing on the server. Returns the way to forget it, for a save or a deliberate leave. */
export function useAutosave(state: RecordForm, key: CacheKey): () => Promise<void> {
  const latest = useRef({ state, key, timer: 0, sent: Promise.resolve() });
  useEffect(() => void Object.assign(latest.current, { state, key }));

  // In order, so that a slow autosave cannot land after the delete that follows a save.
  function send(work: () => Promise<unknown>): Promise<void> {
    clearTimeout(latest.current.timer);
    const ignore = (): void => {};
    latest.current.sent = latest.current.sent.then(work).then(ignore, ignore);
    return latest.current.sent;
  }
  const forget = (): Promise<void> => send(() => request(formCacheCalls.delete, latest.current.key, { quiet: true }));

  function store(): Promise<void> {
    const { record, changes, version } = latest.current.state;
    const kept = Object.entries(changes()).filter(([name]) => !record.fields[name] || !isSecret(record.fields[name]));
    if (kept.length === 0) return forget();
    return send(() =>
      request(
        formCacheCalls.set,
        { ...latest.current.key, data: { changes: Object.fromEntries(kept), version } },
        { quiet: true },
      ),
    );
  }

  const storeLatest = useRef(store);
  const { subscribe } = state.form;
  useEffect(() => {
    const timers = latest.current;
    const unsubscribe = subscribe({
      formState: { values: true },
      callback: () => {
        clearTimeout(timers.timer);
        timers.timer = window.setTimeout(() => void storeLatest.current(), PAUSE_MS);
      },
    });
    return () => {
      unsubscribe();
      clearTimeout(timers.timer);
    };
  }, [subscribe]);
  return forget;
}
