import { use, useState } from 'react';
import { withoutIdNumbers } from '@/domain/values/resident-id';
import { ViewerContext } from './viewer';

// When a session ends, the server takes no more and the page goes to the sign-in. What was being typed waits in this
// tab for the same person. A deliberate sign-out clears it, and it never holds an ID number.

export interface Kept<Value> {
  read: () => Value | undefined;
  /** Undefined forgets it. */
  write: (value?: Value) => void;
}

let isForgetting = false;

/** For a page that is left on purpose. What its forms write down as they close is forgotten too. */
export function forgetThisTab(): void {
  isForgetting = true;
  sessionStorage.clear();
}

export function useKept<Value>(name: string): Kept<Value> {
  const key = `shanlu.typing:${use(ViewerContext)?.user.id}:${name}`;
  return {
    read: () => (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Value | null) ?? undefined,
    write(value) {
      sessionStorage.removeItem(key);
      if (value === undefined || isForgetting) return;
      const json = JSON.stringify(value, (_name, part: unknown) =>
        typeof part === 'string' ? withoutIdNumbers(part) : part,
      );
      try {
        sessionStorage.setItem(key, json);
      } catch {
        // A full store must not stop the typing.
      }
    },
  };
}

/** A dialog's reason or opinion. Closing the dialog should `forget` it. */
export function useKeptText(name: string): [text: string, setText: (text: string) => void, forget: () => void] {
  const kept = useKept<string>(name);
  const [text, setText] = useState(() => kept.read() ?? '');
  return [text, (next) => (kept.write(next), setText(next)), () => kept.write()];
}
