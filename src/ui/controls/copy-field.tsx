import { Flex, Input } from '@chakra-ui/react';
import { Copy } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { QuietButton } from '../page';
import { toastSuccess } from '../toaster';
import { Labelled } from './controls';

/** By selection, as `CopyField` does. */
export function copyText(text: string): void {
  const [area, focused] = [document.createElement('textarea'), document.activeElement];
  area.value = text;
  area.readOnly = true;
  Object.assign(area.style, { position: 'fixed', top: '0', opacity: '0' });
  document.body.append(area);
  area.select();
  if (document.execCommand('copy')) toastSuccess('已复制');
  area.remove();
  if (focused instanceof HTMLElement) focused.focus();
}

/** Text to pass on, with a button. It copies by selection, since the clipboard API is withheld on plain HTTP. */
export function CopyField({ label, text, hint }: { label: string; text: string; hint?: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function copy(): void {
    input.current?.select();
    if (document.execCommand('copy')) toastSuccess('已复制');
  }
  return (
    <Labelled label={label} hint={hint}>
      <Flex gap={2} width="full">
        <Input ref={input} readOnly value={text} bg="bg.subtle" onFocus={({ target }) => target.select()} />
        <QuietButton aria-label={`复制${label}`} onClick={copy}>
          <Copy /> 复制
        </QuietButton>
      </Flex>
    </Labelled>
  );
}
