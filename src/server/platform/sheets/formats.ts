// SheetJS tells a cell's number format but not its font, and does not know the built-in formats of Chinese Excel. So
// the styles are given formats that say it all, before the workbook is read.

/** A built-in format that no register uses. */
const STRUCK_FORMAT_ID = 48;
export const STRUCK_FORMAT = '##0.0E+0';
const DATE_FORMAT_ID = 14;

export const STRIKE = /<(?:\w+:)?strike(?![^>]*val="(?:0|false)")[\s/>]/;

/** `declared` are the ids that the workbook spells out itself. */
export function markedFormatId(id: number, isStruck: boolean | undefined, declared: Set<number>): number {
  const isLocalDate = ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)) && !declared.has(id);
  return isStruck ? STRUCK_FORMAT_ID : isLocalDate ? DATE_FORMAT_ID : id;
}

/** Takes the `styles.xml` of an xlsx. */
export function markStyles(xml: string): string {
  const fonts = /<(?:\w+:)?fonts\b.*?<\/(?:\w+:)?fonts>/s.exec(xml)?.[0] ?? '';
  const isStruck = fonts
    .split(/<(?:\w+:)?font\b/)
    .slice(1)
    .map((font) => STRIKE.test(font));
  const declared = new Set(Array.from(xml.matchAll(/numFmt\s[^>]*numFmtId="(\d+)"/g), ([, id]) => Number(id)));
  return xml.replace(/(<(?:\w+:)?xf)\b([^>]*)/g, (_style, tag: string, attributes: string) => {
    const [id, font] = [/numFmtId="(\d+)"/, /fontId="(\d+)"/].map((pattern) => pattern.exec(attributes)?.[1]);
    const marked = markedFormatId(Number(id ?? 0), isStruck[Number(font)], declared);
    return `${tag} numFmtId="${marked}"${attributes.replace(/\snumFmtId="\d+"/, '')}`;
  });
}
