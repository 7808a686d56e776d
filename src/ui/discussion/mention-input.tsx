import { Box, Flex, Span, Text, Textarea } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useId, useImperativeHandle, useRef, useState, type KeyboardEvent, type ReactNode, type Ref } from 'react';
import { flushSync } from 'react-dom';
import { query } from '@/api/queries';
import { discussionCalls, type Host, type Named } from '@/domain/discussion/calls';
import { mentionBeingTyped } from '@/domain/discussion/text';

export interface MentionInputHandle {
  focus: () => void;
  /** Types an @ at the caret. */
  beginMention: () => void;
}

interface MentionInputProps {
  audience: Host & { organizationUnitId?: number };
  text: string;
  placeholder: string;
  describedBy: string;
  readOnly: boolean;
  onChange: (text: string, picked?: Named) => void;
  onSend: () => void;
  ref: Ref<MentionInputHandle>;
}

/** Safari ends the composition before it sends the key that ended it, and marks that key with this code. */
const INPUT_METHOD_KEY = 229;
const isForInputMethod = ({ nativeEvent, keyCode }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || keyCode === INPUT_METHOD_KEY;

/** A text box in which an @ offers the people who would see the message. */
export function MentionInput({
  audience,
  text,
  describedBy,
  onChange,
  onSend,
  ref,
  ...look
}: MentionInputProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const isComposing = useRef(false);
  const listId = useId();
  const [mention, setMention] = useState<ReturnType<typeof mentionBeingTyped>>();
  const [highlighted, setHighlighted] = useState(0);
  const found = useQuery({
    ...query(discussionCalls.lookupPeople, { ...audience, keyword: mention?.keyword }),
    enabled: mention !== undefined,
    placeholderData: keepPreviousData,
  });
  const people = (mention && found.data?.items) ?? [];
  const active = people[highlighted % people.length];

  function follow({ value, selectionStart }: HTMLTextAreaElement): void {
    if (isComposing.current) return;
    const next = mentionBeingTyped(value.slice(0, selectionStart));
    if (next?.keyword !== mention?.keyword) setHighlighted(0);
    setMention(next);
  }

  function replaceUpToCaret(start: number, inserted: string, picked?: Named): void {
    const element = box.current;
    if (!element) return;
    flushSync(() => onChange(text.slice(0, start) + inserted + text.slice(element.selectionEnd), picked));
    element.focus();
    element.setSelectionRange(start + inserted.length, start + inserted.length);
    follow(element);
  }

  const pick = ({ id, name }: Named): void => mention && replaceUpToCaret(mention.start, `@${name} `, { id, name });

  useImperativeHandle(ref, () => ({
    focus: () => box.current?.focus(),
    beginMention() {
      const caret = box.current?.selectionStart ?? 0;
      replaceUpToCaret(caret, mentionBeingTyped(`${text.slice(0, caret)}@`) ? '@' : ' @');
    },
  }));

  function actionOf({ key, ctrlKey, metaKey }: KeyboardEvent): (() => void) | undefined {
    if (key === 'Enter' && (ctrlKey || metaKey)) return onSend;
    if (key === 'Escape' && mention) return () => setMention(undefined);
    if (!active) return undefined;
    if (key === 'ArrowDown') return () => setHighlighted(highlighted + 1);
    if (key === 'ArrowUp') return () => setHighlighted(highlighted + people.length - 1);
    // The list may still be that of fewer letters.
    return key === 'Enter' ? () => !found.isPlaceholderData && pick(active) : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = isForInputMethod(event) ? undefined : actionOf(event);
    if (action) event.preventDefault();
    action?.();
  }

  return (
    <Box position="relative">
      <Textarea
        {...look}
        ref={box}
        aria-label="留言内容"
        aria-describedby={describedBy}
        aria-controls={active && listId}
        aria-activedescendant={active && listId + active.id}
        display="block"
        rows={3}
        minH={20}
        maxH={72}
        fieldSizing="content"
        bg="bg.panel"
        value={text}
        onChange={({ target }) => (onChange(target.value), follow(target))}
        onSelect={({ currentTarget }) => mention && follow(currentTarget)}
        onCompositionStart={() => (isComposing.current = true)}
        onCompositionEnd={({ currentTarget }) => ((isComposing.current = false), follow(currentTarget))}
        onBlur={() => setMention(undefined)}
        onKeyDown={onKeyDown}
      />
      {mention && found.data && (
        <Box
          position="absolute"
          top="100%"
          mt={1}
          zIndex="dropdown"
          width="min(320px, 100%)"
          bg="bg.panel"
          borderWidth={1}
          rounded="l2"
          shadow="md"
          // The text box keeps the focus, and so its caret.
          onMouseDown={(event) => event.preventDefault()}
        >
          {active ? (
            <Box id={listId} role="listbox" aria-label="可以 @ 的人" tabIndex={0} p={1} maxH={56} overflowY="auto">
              {people.map((person) => (
                <Flex
                  key={person.id}
                  id={listId + person.id}
                  ref={person === active ? (option) => option?.scrollIntoView({ block: 'nearest' }) : undefined}
                  role="option"
                  aria-selected={person === active}
                  align="baseline"
                  gap={3}
                  px={2}
                  py={2}
                  rounded="l1"
                  cursor="pointer"
                  _hover={{ bg: 'bg.muted' }}
                  _selected={{ bg: 'brand.subtle' }}
                  onClick={() => pick(person)}
                >
                  <Span flexShrink={0}>{person.name}</Span>
                  <Span ms="auto" color="fg.muted" fontSize="xs" truncate>
                    {person.organizationName}
                  </Span>
                </Flex>
              ))}
            </Box>
          ) : (
            <Text role="status" px={3} py={2} color="fg.muted">
              没有找到。只能 @ 看得到这条留言的人
            </Text>
          )}
        </Box>
      )}
    </Box>
  );
}
