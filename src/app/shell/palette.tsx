import { Box, Dialog, Flex, Input, Portal, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { query } from '@/api/queries';
import type { MenuEntry } from '@/domain/catalog/arrange-menu';
import { search, type Hit } from '@/domain/records/search';
import { isAppPath } from '@/domain/values/text';
import { pathTo, type Screen } from '@/ui/feature';
import { useSettled } from '@/ui/use-settled';
import { useMenu } from './menu';

interface Choice {
  to: string;
  label: string;
  about: string;
}

type Place = Choice & { name: string; entry: MenuEntry };

/** Every page of the menu, tabs included, with the way to it. */
function pagesIn(entries: MenuEntry[], above: string[] = []): Place[] {
  return entries.flatMap((entry) => {
    const pages = (entry.tabs.length > 0 ? entry.tabs : [entry]).flatMap(({ name, label, url }) => {
      const about = [...above, entry.label].filter((step) => step !== label).join(' › ') || '菜单';
      return url && isAppPath(url) ? [{ name, label, about, entry, to: url }] : [];
    });
    return [...pages, ...pagesIn(entry.children, [...above, entry.label])];
  });
}

/** A record with no page of its own is left out. */
function choicesOf({ service, id, title, code }: Hit, screens: Screen[]): Choice[] {
  const screen = screens.find(({ shows }) => shows?.service === service);
  return screen?.shows
    ? [{ to: pathTo(screen.path, id), label: title, about: `${screen.shows.label} ${code ?? ''}` }]
    : [];
}

export function Palette({ screens, onClose }: { screens: Screen[]; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const [keyword, setKeyword] = useState('');
  const [active, setActive] = useState(0);
  const { onType, composition } = useSettled((text) => setKeyword(text.trim()));
  const { data, error } = useQuery({
    ...query(search, { keyword }, { quiet: true }),
    enabled: keyword !== '',
    gcTime: 0,
  });

  // Nothing is offered for a keyword that is no longer what was typed, so a quick Enter cannot open the wrong thing.
  const found = typed.trim() === keyword ? data : undefined;
  const isFound = ({ name, label }: Pick<Place, 'name' | 'label'>): boolean =>
    label.toLowerCase().includes(typed.trim().toLowerCase()) || Boolean(found?.pages.includes(name));
  const pages = pagesIn(useMenu());
  // What lies inside a page that the foundation has hidden is not offered either.
  const actions = (found?.actions ?? []).flatMap(({ page, title, url }) =>
    pages.filter(({ name }) => name === page).map(({ label }) => ({ to: url, label: title, about: label })),
  );
  const choices = [
    ...pages.filter(isFound),
    ...pages.filter((page) => !isFound(page) && page.entry.label !== page.entry.tabs[0]?.label && isFound(page.entry)),
    ...actions,
    ...(found?.records ?? []).flatMap((hit) => choicesOf(hit, screens)),
  ];

  function open(choice: Choice | undefined): void {
    if (!choice) return;
    onClose();
    void navigate(choice.to);
  }

  function onKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (event.nativeEvent.isComposing || (step === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step === undefined) return open(choices[active]);
    const next = (active + step) % choices.length || 0;
    setActive(next);
    document.querySelector(`#choice-${next}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px={3}>
          <Dialog.Content aria-label="搜索" p={2} my={{ base: 4, md: 20 }}>
            <Input
              role="combobox"
              aria-label="搜索菜单和记录"
              aria-expanded
              aria-controls="choices"
              aria-activedescendant={choices[active] && `choice-${active}`}
              placeholder="页面、操作、名称、编号，或它们的拼音"
              size="md"
              maxLength={100}
              autoComplete="off"
              value={typed}
              {...composition}
              onKeyDown={onKey}
              onChange={({ target }) => {
                setTyped(target.value);
                setActive(0);
                onType(target.value);
              }}
            />
            <Box id="choices" role="listbox" aria-label="搜索结果" maxH="min(60vh, 420px)" overflowY="auto" mt={2}>
              {choices.map((choice, index) => (
                <Flex
                  key={choice.to + choice.label}
                  id={`choice-${index}`}
                  role="option"
                  aria-selected={index === active}
                  justify="space-between"
                  align="center"
                  gap={3}
                  px={3}
                  py={2.5}
                  rounded="l2"
                  cursor="pointer"
                  _selected={{ bg: 'brand.subtle' }}
                  onPointerMove={() => setActive(index)}
                  onClick={() => open(choice)}
                >
                  <Span truncate>{choice.label}</Span>
                  <Span color="fg.muted" fontSize="xs" flexShrink={0}>
                    {choice.about}
                  </Span>
                </Flex>
              ))}
            </Box>
            {choices.length === 0 && (
              <Text role="status" color="fg.muted" textAlign="center" py={6}>
                {error?.message ?? (found ? '没有找到' : '正在搜索…')}
              </Text>
            )}
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
