import { readLink } from '@/domain/values/text';
import { FONT_SIZES, MARKS, type Look, type Mark } from './document';

export type Css = ReadonlyMap<string, string>;

export function readCss(text = ''): Css {
  return new Map(
    text
      .toLowerCase()
      .split(';')
      .map((rule) => rule.split(':', 2))
      .map(([name = '', value = '']) => [name.trim(), value.replace('!important', '').trim()]),
  );
}

/** The names that Word writes for its standard colours. */
const NAMED_COLOURS = new Map(
  Object.entries({
    black: '#000000',
    white: '#ffffff',
    red: '#ff0000',
    yellow: '#ffff00',
    blue: '#0000ff',
    green: '#008000',
    lime: '#00ff00',
    aqua: '#00ffff',
    fuchsia: '#ff00ff',
    gray: '#808080',
    silver: '#c0c0c0',
    maroon: '#800000',
    navy: '#000080',
    olive: '#808000',
    purple: '#800080',
    teal: '#008080',
  }),
);

export function readColour(value = ''): string | undefined {
  const text = value.toLowerCase();
  if (/^#[\da-f]{6}$/.test(text)) return text;
  if (/^#[\da-f]{3}$/.test(text)) return text.replace(/\w/g, '$&$&');
  const [, red, green, blue, alpha = '1'] = /^rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?([\d.]+))?\)/.exec(text) ?? [];
  if (red === undefined || Number(alpha) < 0.5) return NAMED_COLOURS.get(text);
  return `#${[red, green, blue].map((part) => Math.min(Number(part), 255).toString(16).padStart(2, '0')).join('')}`;
}

/** White is the page itself, so it is no background. */
export function backgroundIn(css: Css): string | undefined {
  const colour = readColour(css.get('background-color') ?? css.get('background'));
  return colour === '#ffffff' ? undefined : colour;
}

function nearestSize(text = ''): number | undefined {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(px|pt)$/.exec(text) ?? [];
  const pixels = Number(amount) * (unit === 'pt' ? 4 / 3 : 1);
  return pixels > 0 ? FONT_SIZES.toSorted((a, b) => Math.abs(a - pixels) - Math.abs(b - pixels))[0] : undefined;
}

const MARK_TAGS: Record<Mark, string[]> = {
  strong: ['strong', 'b'],
  em: ['em', 'i'],
  u: ['u', 'ins'],
  s: ['s', 'strike', 'del'],
  sub: ['sub'],
  sup: ['sup'],
};

const MARKING_TAGS = new Set(Object.values(MARK_TAGS).flat());

/** True or false where the style turns a mark on or off. */
function markIn(css: Css, mark: Mark): boolean | undefined {
  const decoration = css.get('text-decoration-line') ?? css.get('text-decoration') ?? '';
  const [weight, slant] = [css.get('font-weight'), css.get('font-style')];
  if (mark === 'strong') return weight ? /^(bold|[6-9]00)/.test(weight) : undefined;
  if (mark === 'em') return slant ? slant === 'italic' : undefined;
  if (mark === 'u' || mark === 's')
    return decoration.includes(mark === 'u' ? 'underline' : 'line-through') || undefined;
  return css.get('vertical-align') === (mark === 'sub' ? 'sub' : 'super') || undefined;
}

/** The look of text inside an element, given the look around it. */
export function lookInside(outer: Look, tag: string, css: Css): Look {
  // Most elements change nothing, and a long document has a hundred thousand.
  if (css.size === 0 && !MARKING_TAGS.has(tag)) return outer;
  const marks = MARKS.filter(
    (mark) => markIn(css, mark) ?? (MARK_TAGS[mark].includes(tag) || outer.marks.includes(mark)),
  );
  return {
    marks: marks.includes('sup') ? marks.filter((mark) => mark !== 'sub') : marks,
    color: readColour(css.get('color')) ?? outer.color,
    background: backgroundIn(css) ?? outer.background,
    size: nearestSize(css.get('font-size')) ?? outer.size,
  };
}

export function cssOf({ color, background, size }: Look): Record<string, string> {
  return {
    ...(color && { color }),
    ...(background && { 'background-color': background }),
    ...(size && { 'font-size': `${size}px` }),
  };
}

export const cssText = (css: Record<string, string>): string =>
  Object.entries(css)
    .map(([name, value]) => `${name}: ${value}`)
    .join('; ');

/** A web, mail or telephone address, or a path on the same site. */
export const safeHref = (text = ''): string | undefined => readLink(text.replace(/\p{Cc}/gu, '').trim()).value;
