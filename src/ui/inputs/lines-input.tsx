import { Box, Flex, Span, Text } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { memo, startTransition, useCallback, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { ComponentProps, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { lineFields } from '@/domain/records/declaration';
import type { Field, LineShape } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { capitalAmount, toYuan } from '@/domain/values/money';
import { QuietButton } from '../page';
import { Money } from '../values';
import { blankLine, type FormValues } from './form-values';
import { focusLine, Headings, isShallowEqual, Line, type LineProps } from './line';

// Hundreds of lines of controls take seconds to open and slow each key, so only blocks in view or in use have them.
const BLOCK = 5;
const FEW_LINES = 20;

// Skipping a block clips what overflows it, such as a picker's list, so the block in use is let off.
const PAINTED_WHEN_NEAR = {
  contentVisibility: 'auto',
  containIntrinsicBlockSize: { base: 'auto 1500px', md: 'auto 220px' },
  _focusWithin: { contentVisibility: 'visible' },
};

// Many lines scroll between their headings and their total, and many columns sideways.
// The padding is room for a cell's focus ring.
const SCROLLING = {
  md: {
    '@media screen': {
      maxH: '55vh',
      overflow: 'auto',
      contain: 'inline-size',
      scrollPaddingTop: 8,
      px: 1,
      mx: -1,
      '& > *': { minW: 'min-content' },
    },
  },
};

export interface LinesInputProps extends Pick<LineProps, 'disabled' | 'showsMissing'> {
  /** By field: another field to draw it as, or null to leave it out. A new object redraws every line. */
  cells?: Record<string, Field | null>;
  lines: LineShape;
  value: FormValues[];
  onChange: (value: FormValues[]) => void;
}

interface BlockProps extends Omit<LineProps, 'line' | 'index' | 'needsControls'> {
  first: number;
  own: FormValues[];
  /** It has controls even when out of view. */
  isKept: boolean;
  isOfFew: boolean;
}

const isSameBlock = ({ own, ...rest }: BlockProps, { own: next, ...nextRest }: BlockProps): boolean =>
  own.length === next.length && own.every((line, n) => isShallowEqual(line, next[n])) && isShallowEqual(rest, nextRest);

const Block = memo(function Block({ first, own, isKept, isOfFew, ...shared }: BlockProps) {
  const [isInView, setIsInView] = useState(false);
  const watch = useCallback((block: HTMLDivElement) => {
    const observer = new IntersectionObserver(
      (seen) => startTransition(() => setIsInView(seen.at(-1)?.isIntersecting === true)),
      { rootMargin: '150px' },
    );
    observer.observe(block);
    return () => observer.disconnect();
  }, []);
  return (
    <Box ref={watch} css={isOfFew ? undefined : PAINTED_WHEN_NEAR}>
      {own.map((line, offset) => (
        <Line
          key={offset}
          {...shared}
          index={first + offset}
          line={line}
          needsControls={isOfFew || isKept || isInView}
        />
      ))}
    </Box>
  );
}, isSameBlock);

/** What a line adds to the total. It remembers, since a keystroke changes one line and reading them all is slow. */
function amountReader(lines: LineShape): (line: FormValues) => number {
  const figures = lineFields(lines).filter(([, { kind }]) => ['money', 'integer', 'decimal'].includes(kind));
  const known = new Map<string, number>();
  const read = (line: FormValues): FormValues =>
    Object.fromEntries(figures.map(([name, field]) => [name, readField(field, line[name]).value]));
  return (line) => {
    const key = figures.map(([name]) => line[name]).join('\n');
    const amount = known.get(key) ?? lines.lineAmount?.(read(line)) ?? 0;
    known.set(key, amount);
    return amount;
  };
}

const AddButton = memo(function AddButton({ disabled, onAdd }: { disabled?: boolean; onAdd: () => void }) {
  return (
    <QuietButton size="xs" disabled={disabled} onClick={onAdd}>
      <Plus />
      添加一行
    </QuietButton>
  );
});

const Footer = memo(function Footer({ total, ...adding }: { total?: number } & ComponentProps<typeof AddButton>) {
  return (
    <Flex align="center" justify="space-between" gap={3} wrap="wrap" mt={3}>
      <AddButton {...adding} />
      {total !== undefined && (
        <Text role="status" aria-label="合计">
          合计 <Money yuan={toYuan(total)} fontWeight="semibold" />{' '}
          <Span color="fg.muted" fontSize="xs">
            {capitalAmount(total)}
          </Span>
        </Text>
      )}
    </Flex>
  );
});

/** On paper the lines are cards, whose labels come with their controls. */
function useIsPrinting(): boolean {
  const [isPrinting, setIsPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('beforeprint', () => flushSync(() => setIsPrinting(true)), { signal: listening.signal });
    addEventListener('afterprint', () => setIsPrinting(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isPrinting;
}

/** An editable table with a running total. On a phone each line is a card. A keystroke redraws only its own cell. */
export function LinesInput({ lines, value, onChange, disabled, showsMissing, cells }: LinesInputProps): ReactNode {
  const fields = useMemo(
    () =>
      lineFields(lines)
        .filter(([name, field]) => !field.computed && !field.internal && cells?.[name] !== null)
        .map(([name, field]) => [name, cells?.[name] ?? field] as const),
    [lines, cells],
  );
  const latest = useRef({ value, onChange });
  useLayoutEffect(() => void (latest.current = { value, onChange }));
  const onType = useCallback((index: number, name: string, typed: unknown) => {
    const now = latest.current;
    if (now.value[index]?.[name] !== typed) now.onChange(now.value.with(index, { ...now.value[index], [name]: typed }));
  }, []);
  const onRemove = useCallback(
    (index: number) => latest.current.onChange(latest.current.value.toSpliced(index, 1)),
    [],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const onAdd = useCallback(() => {
    flushSync(() => latest.current.onChange([...latest.current.value, blankLine(lines)]));
    const added = [...(scroller.current?.querySelectorAll('[data-no]') ?? [])].at(-1);
    if (!added) return;
    focusLine(added);
    added.scrollIntoView({ block: 'nearest' });
  }, [lines]);
  const [inUse, onEnter] = useState(0);
  const shared = { fields, disabled, showsMissing, onType, onRemove, onEnter, isOfFew: value.length <= FEW_LINES };
  const isPrinting = useIsPrinting();
  // Tab must find controls at both ends, and on either side of the line in use.
  const reachable = [0, value.length - 1, inUse - 1, inUse, inUse + 1];
  const isKept = (first: number): boolean =>
    isPrinting || reachable.some((index) => index >= first && index < first + BLOCK);

  const amountOf = useMemo(() => amountReader(lines), [lines]);
  const total = lines.lineAmount && value.reduce((sum, line) => sum + amountOf(line), 0);

  return (
    <div>
      {/* A locked table has no control by which a keyboard could scroll it. */}
      <Box
        ref={scroller}
        css={SCROLLING}
        focusVisibleRing="outside"
        {...(disabled && { tabIndex: 0, role: 'group', 'aria-label': `${lines.label}（不能修改）` })}
      >
        <div>
          {value.length > 0 && <Headings fields={fields} />}
          {Array.from({ length: Math.ceil(value.length / BLOCK) }, (_, block) => block * BLOCK).map((first) => (
            <Block
              key={first}
              {...shared}
              first={first}
              isKept={isKept(first)}
              own={value.slice(first, first + BLOCK)}
            />
          ))}
        </div>
      </Box>
      <Footer total={total} disabled={disabled} onAdd={onAdd} />
    </div>
  );
}
