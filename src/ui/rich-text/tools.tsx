import { Button, IconButton, Menu, SimpleGrid } from '@chakra-ui/react';
import type { LucideIcon } from 'lucide-react';
import { useRef, type MouseEvent, type ReactNode } from 'react';
import { acceptOf } from '../controls/attachments';

/** The caret stays in the text when a tool is pressed. */
const keepCaret = (event: MouseEvent): void => event.preventDefault();
const LOOK = { variant: 'ghost', colorPalette: 'gray', size: 'xs', onMouseDown: keepCaret } as const;

interface ToolProps {
  label: string;
  /** Without one, the label is shown. */
  icon?: LucideIcon;
  isOn?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Tool({ label, icon: Icon, isOn, ...props }: ToolProps): ReactNode {
  const state = { ...LOOK, ...props, 'aria-pressed': isOn, _pressed: { bg: 'brand.muted', color: 'brand.fg' } };
  if (!Icon) return <Button {...state}>{label}</Button>;
  return (
    <IconButton {...state} aria-label={label} title={label}>
      <Icon />
    </IconButton>
  );
}

interface FileToolProps extends Pick<ToolProps, 'label' | 'icon'> {
  extensions: string[];
  onFiles: (files: File[]) => void;
}

export function FileTool({ extensions, onFiles, ...tool }: FileToolProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Tool {...tool} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept={acceptOf(extensions)}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}

interface ColourToolProps {
  label: string;
  icon: LucideIcon;
  /** By name. */
  colours: Record<string, string>;
  onPick: (colour: string | null) => void;
}

export function ColourTool({ label, icon: Icon, colours, onPick }: ColourToolProps): ReactNode {
  return (
    <Menu.Root lazyMount positioning={{ strategy: 'fixed' }} onSelect={({ value }) => onPick(colours[value] ?? null)}>
      <Menu.Trigger asChild>
        <IconButton {...LOOK} aria-label={label} title={label}>
          <Icon />
        </IconButton>
      </Menu.Trigger>
      <Menu.Positioner>
        <Menu.Content>
          <SimpleGrid columns={4} gap={1.5} p={1}>
            {Object.entries(colours).map(([name, colour]) => (
              <Menu.Item
                key={name}
                value={name}
                aria-label={name}
                title={name}
                boxSize={7}
                borderWidth={1}
                style={{ background: colour }}
                _highlighted={{ outline: '2px solid', outlineColor: 'brand.focusRing' }}
              />
            ))}
          </SimpleGrid>
          <Menu.Item value="none">恢复默认</Menu.Item>
        </Menu.Content>
      </Menu.Positioner>
    </Menu.Root>
  );
}
