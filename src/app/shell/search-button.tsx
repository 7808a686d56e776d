import { Button, Kbd } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Screen } from '@/ui/feature';
import { Palette } from './palette';

export function SearchButton({ screens }: { screens: Screen[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.code !== 'KeyK' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <>
      <Button
        variant="ghost"
        colorPalette="gray"
        px={2}
        aria-label="搜索菜单和记录"
        aria-keyshortcuts="Control+K"
        onClick={() => setOpen(true)}
      >
        <Search />
        <Kbd size="sm" hideBelow="lg" aria-hidden>
          Ctrl K
        </Kbd>
      </Button>
      {isOpen && <Palette screens={screens} onClose={() => setOpen(false)} />}
    </>
  );
}
