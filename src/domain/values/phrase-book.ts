/** What people and banks put inside a name or a number, or leave out: 王 伟, 阿依古丽·买买提, 199-0003-0001. */
const FILLER = /[\p{Zs}\p{Cf}·•・‧∙.-]/gu;
const LETTER = /[a-z]/i;

const keyOf = (text: string): string => text.normalize('NFKC').toLowerCase().replace(FILLER, '');

/** Finds any of very many phrases in a text, in one pass, whatever their case, width and spacing. */
export class PhraseBook<Meaning> {
  readonly #meanings = new Map<string, Meaning[]>();
  /** The lengths of the phrases that start with each two characters, longest first. */
  readonly #lengths = new Map<string, number[]>();

  /** A phrase of one character would be found everywhere, and is passed over. */
  add(phrase: string, meaning: Meaning): void {
    const key = keyOf(phrase);
    if (key.length < 2) return;
    const [meanings, lengths] = [this.#meanings.get(key), this.#lengths.get(key.slice(0, 2)) ?? []];
    if (meanings) meanings.push(meaning);
    else this.#meanings.set(key, [meaning]);
    if (!lengths.includes(key.length))
      this.#lengths.set(
        key.slice(0, 2),
        [...lengths, key.length].toSorted((a, b) => b - a),
      );
  }

  /** The longest phrase at each place counts, and one in Latin letters only as a whole word. */
  replace(text: string, replacementOf: (meanings: Meaning[], found: string) => string): string {
    const [starts, ends]: [number[], number[]] = [[], []];
    let key = '';
    for (const { 0: character, index } of text.matchAll(/./gsu)) {
      for (key += keyOf(character); starts.length < key.length; ends.push(index + character.length)) starts.push(index);
    }
    const isCut = (at: number): boolean => LETTER.test(text[at - 1] ?? '') && LETTER.test(text[at] ?? '');
    let [result, copied] = ['', 0];
    for (let at = 0; at < key.length; at++) {
      const start = starts[at] ?? 0;
      if (start < copied || isCut(start)) continue;
      for (const length of this.#lengths.get(key.slice(at, at + 2)) ?? []) {
        const [meanings, end] = [this.#meanings.get(key.slice(at, at + length)), ends[at + length - 1]];
        if (!meanings || end === undefined || isCut(end)) continue;
        result += text.slice(copied, start) + replacementOf(meanings, text.slice(start, end));
        copied = end;
        break;
      }
    }
    return result + text.slice(copied);
  }
}
