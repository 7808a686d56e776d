import { useEffect, useRef, type CompositionEvent } from 'react';

const PAUSE_MS = 300;

export interface Settled {
  onType: (text: string) => void;
  /** Spread onto the input. */
  composition: {
    onCompositionStart: () => void;
    onCompositionEnd: (event: CompositionEvent<HTMLInputElement>) => void;
  };
}

/** Reports text once typing pauses, and never while an input method is still composing it. */
export function useSettled(onSettled: (text: string) => void): Settled {
  const state = useRef({ isComposing: false, timer: 0, onSettled });
  useEffect(() => void (state.current.onSettled = onSettled));
  useEffect(() => () => clearTimeout(state.current.timer), []);

  function onType(text: string): void {
    clearTimeout(state.current.timer);
    if (!state.current.isComposing)
      state.current.timer = window.setTimeout(() => state.current.onSettled(text), PAUSE_MS);
  }
  return {
    onType,
    composition: {
      onCompositionStart() {
        state.current.isComposing = true;
        clearTimeout(state.current.timer);
      },
      onCompositionEnd({ currentTarget }) {
        state.current.isComposing = false;
        onType(currentTarget.value);
      },
    },
  };
}
