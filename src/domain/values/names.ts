const TWO_CHARACTER_SURNAMES =
  /^(欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|司徒|司空|长孙|宇文|令狐|夏侯|端木|轩辕|南宫|申屠|闻人|澹台|独孤|呼延|濮阳|钟离|淳于|太史|万俟|赫连|西门)(?=.)/;

/** A Chinese name may be padded to the width of three characters. Any other is split at its first space. */
export function splitName(text: string): { surname: string; name: string } {
  const whole = text.trim().replace(/(?<=\p{Script=Han})\s+(?=\p{Script=Han})/gu, '');
  const surname = (TWO_CHARACTER_SURNAMES.exec(whole) ?? /^\p{Script=Han}|^\S+(?=\s)|^./u.exec(whole))?.[0] ?? '';
  return { surname, name: whole.slice(surname.length).trim() };
}
