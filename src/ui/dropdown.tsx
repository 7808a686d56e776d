import { Button, Menu, Portal, type ButtonProps } from '@chakra-ui/react';
import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { QuietButton } from './page';

export type DropdownItem = [label: string, run: () => unknown];

type DropdownProps = ButtonProps & { main?: boolean; opensUp?: boolean; items: DropdownItem[] };

/** Several actions behind one button, which is left out when there are none. */
export function Dropdown({ main, opensUp, items, children, ...look }: DropdownProps): ReactNode {
  const Look = main ? Button : QuietButton;
  if (items.length === 0) return null;
  return (
    <Menu.Root lazyMount unmountOnExit positioning={{ placement: opensUp ? 'top-end' : 'bottom-end' }}>
      <Menu.Trigger asChild>
        <Look {...look}>
          {children} {opensUp ? <ChevronUp /> : <ChevronDown />}
        </Look>
      </Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            {items.map(([label, run]) => (
              <Menu.Item key={label} value={label} py={2.5} onSelect={() => void run()}>
                {label}
              </Menu.Item>
            ))}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}
