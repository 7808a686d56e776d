import { customPinyin, pinyin } from 'pinyin-pro';

// The library reads the 长 of these titles as cháng.
customPinyin({ 理事长: 'lǐ shì zhǎng', 秘书长: 'mì shū zhǎng', 监事长: 'jiān shì zhǎng' });

/**
 * `张三` becomes `zhangsan zs`. It starts with the full reading, so it also sorts names as a Chinese list would.
 * A row keeps the key of the release that wrote it, so keys are searched and sorted, and never tested for equality.
 */
export function searchKeyOf(title: string): string {
  // A first character may read differently as a surname (曾, 单), so both readings are kept.
  const readings = (['head', 'off'] as const).flatMap((surname) => {
    const syllables = pinyin(title.slice(0, 40), {
      toneType: 'none',
      type: 'array',
      nonZh: 'consecutive',
      v: true,
      surname,
    });
    // Nobody types the dot of 买买提·艾力, or a name's brackets.
    return [syllables, syllables.filter((syllable) => !/^[\s\p{P}]+$/u.test(syllable))].flatMap((parts) =>
      parts.length > 0 ? [parts.join(''), parts.map((part) => part[0]).join('')] : [],
    );
  });
  return [...new Set(readings)].join(' ').toLowerCase().toWellFormed();
}
