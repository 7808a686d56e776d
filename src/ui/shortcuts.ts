import { useEffect } from 'react';

/** Single-key shortcuts, which stand back while someone types or a dialog is open. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const isTyping =
        event.target instanceof Element &&
        event.target.matches('input:not([type=checkbox]), textarea, select, [contenteditable]');
      const isCovered = document.querySelector(':is([role=dialog], [role=menu])[data-state=open]') !== null;
      const run = shortcuts[event.key];
      if (!run || isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      run();
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [shortcuts]);
}
