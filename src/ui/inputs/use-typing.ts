import { useCallback, useLayoutEffect, useRef, useState, type RefCallback } from 'react';
import { flushSync } from 'react-dom';

type TextBox = HTMLInputElement | HTMLTextAreaElement;

// Not `click` or `change`: by then a checkbox or a select holds its new value, which a redraw would put back.
const NEXT_ACTIONS = ['keydown', 'mouseup', 'pagehide'];

/** Lets the browser paint first, but never lets the user's next action come before the work. */
function afterPaint(work: () => void): void {
  const waiting = new AbortController();
  function run(): void {
    waiting.abort();
    clearTimeout(timer);
    work();
  }
  const timer = setTimeout(run);
  for (const action of NEXT_ACTIONS) addEventListener(action, run, { capture: true, signal: waiting.signal });
}

interface TypingOptions {
  text: string;
  onChange: (text: string) => void;
  onBlur?: () => void;
  /** The usual spelling of what was typed, to show once the box is left. */
  tidy?: (text: string) => string;
  ref?: RefCallback<HTMLElement>;
}

export interface TextBoxProps {
  ref: RefCallback<TextBox>;
  defaultValue: string;
  onChange: () => void;
  onBlur: () => void;
}

/** Binds a text box like a controlled one, except that a key is painted before its form hears of it and redraws. */
export function useTyping(options: TypingOptions): TextBoxProps {
  const state = useRef({ options, box: null as TextBox | null, unreported: 0 });
  // A later text must go through `value`, or React would not know it, and would miss the edit that empties the box.
  const [defaultValue] = useState(options.text);
  function showText(): void {
    const { box, unreported, options: now } = state.current;
    if (box && unreported === 0 && box.value !== now.text) box.value = now.text;
  }
  useLayoutEffect(() => {
    state.current.options = options;
    showText();
  });

  function report(typed: string): void {
    state.current.unreported++;
    afterPaint(() => {
      state.current.unreported--;
      // At once, so that the next box's report starts from this one's.
      flushSync(() => state.current.options.onChange(typed));
      showText();
    });
  }

  const { ref } = options;
  return {
    ref: useCallback(
      (box: TextBox | null) => {
        state.current.box = box;
        ref?.(box);
      },
      [ref],
    ),
    defaultValue,
    onChange: () => report(state.current.box?.value ?? ''),
    onBlur() {
      const typed = state.current.box?.value ?? '';
      const tidied = options.tidy?.(typed) ?? typed;
      if (tidied !== typed) report(tidied);
      if (options.onBlur) afterPaint(options.onBlur);
    },
  };
}
