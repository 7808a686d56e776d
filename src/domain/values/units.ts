import { foldWidth } from './reading';

// The books are in yuan. These find the words and signs that say that a figure is not.

const CURRENCIES: [name: string, spellings: string][] = [
  ['港元', '港[元币]|hk\\$|hkd'],
  ['台币', '台币|nt\\$|twd'],
  ['澳门元', '澳门[元币]|mop'],
  ['澳元', '澳[元币]|澳大利亚元|aud'],
  ['加元', '加[元币]|加拿大元|cad'],
  ['新加坡元', '新加坡[元币]|sgd'],
  ['美元', '美[元金]|usd|\\$'],
  ['欧元', '欧元|eur|€'],
  ['英镑', '英镑|gbp|£'],
  ['日元', '日[元圆]|円|jpy|jp¥|¥-411'],
  ['韩元', '韩[元币]|krw|₩'],
  ['瑞士法郎', '法郎|chf'],
  ['外币', '外币|卢布|卢比|泰铢|林吉特|(?![¥￥])\\p{Sc}'],
];
// A code counts only as a word of its own: "Claudia" holds no AUD.
const PATTERNS = CURRENCIES.map(([name, spellings]) => {
  const pattern = spellings.replace(/(?<=^|\|)[a-z]{3}(?=$|\|)/g, '(?<![a-z])$&(?![a-z])');
  return [name, pattern, new RegExp(pattern, 'u')] as const;
});

/** A regular expression's source, for lower-case text and the `u` flag. */
export const FOREIGN_CURRENCY = PATTERNS.map(([, pattern]) => pattern).join('|');

export function foreignCurrencyIn(text: string): string | undefined {
  const folded = foldWidth(text).toLowerCase();
  return PATTERNS.find(([, , pattern]) => pattern.test(folded))?.[0];
}

/** The currency or multiple that a figure, a number format or a money column's heading names. */
export function otherUnitIn(text: string): string | undefined {
  return (
    foreignCurrencyIn(text) ??
    /[十百千万萬亿]+元?|(?<![\p{L}])[分角](?!\p{L})|['’]000|thousands?|millions?/iu.exec(
      foldWidth(text).replace(/\d['’]\d|单位/g, ' '),
    )?.[0]
  );
}
