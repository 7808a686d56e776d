import PizZip from 'pizzip';
import { escapeHtml } from '@/domain/values/text';

// Enough of Word's format to deliver a template as text that can be read and reviewed here.

const MAIN = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
/** A4 between its margins, in twentieths of a point. */
const WIDTH = 9026;

const STYLES = {
  Normal: ['Normal', '<w:spacing w:after="80" w:line="320" w:lineRule="auto"/>', ''],
  Title: ['Title', '<w:spacing w:before="120" w:after="240"/><w:jc w:val="center"/>', '<w:b/><w:sz w:val="36"/>'],
  Heading: ['heading 1', '<w:keepNext/><w:spacing w:before="200"/><w:outlineLvl w:val="0"/>', '<w:b/>'],
  Note: ['提示', '', '<w:color w:val="B00020"/><w:sz w:val="18"/>'],
  Cell: ['表格文字', '<w:spacing w:before="40" w:after="40" w:line="240" w:lineRule="auto"/>', '<w:sz w:val="20"/>'],
  Kept: ['落款', '<w:keepNext/><w:spacing w:before="200"/>', ''],
} as const;
type Style = keyof typeof STYLES;

export const paragraph = (text: string, style: Style = 'Normal'): string =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t xml:space="preserve">${escapeHtml(text)}</w:t></w:r></w:p>`;

const LINES = ['top', 'left', 'bottom', 'right', 'insideH', 'insideV']
  .map((side) => `<w:${side} w:val="single" w:sz="4" w:color="808080"/>`)
  .join('');

/** `shares` are the columns' widths in per cent. A ruled table's first row is its heading. */
export function table(shares: number[], rows: string[][], { isRuled = true } = {}): string {
  const widths = shares.map((share) => Math.round((WIDTH * share) / 100));
  function row(cells: string[], index: number): string {
    const isHeading = isRuled && index === 0;
    const shade = isHeading ? '<w:shd w:val="clear" w:color="auto" w:fill="EEEEEE"/>' : '';
    const cell = (text: string, column: number): string =>
      `<w:tc><w:tcPr><w:tcW w:w="${widths[column]}" w:type="dxa"/>${shade}</w:tcPr>${paragraph(text, isRuled ? 'Cell' : 'Kept')}</w:tc>`;
    return `<w:tr>${isHeading ? '<w:trPr><w:tblHeader/></w:trPr>' : ''}${cells.map(cell).join('')}</w:tr>`;
  }
  return [
    `<w:tbl><w:tblPr><w:tblW w:w="${WIDTH}" w:type="dxa"/>${isRuled ? `<w:tblBorders>${LINES}</w:tblBorders>` : ''}`,
    '<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar></w:tblPr>',
    `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join('')}</w:tblGrid>`,
    ...rows.map(row),
    '</w:tbl>',
  ].join('');
}

const styles = [
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:eastAsia="宋体"/>',
  '<w:sz w:val="22"/><w:lang w:eastAsia="zh-CN"/></w:rPr></w:rPrDefault></w:docDefaults>',
  ...Object.entries(STYLES).map(([id, [name, ofParagraph, ofText]]) => {
    const [mark, base] = id === 'Normal' ? [' w:default="1"', ''] : ['', '<w:basedOn w:val="Normal"/>'];
    return `<w:style w:type="paragraph"${mark} w:styleId="${id}"><w:name w:val="${name}"/>${base}<w:qFormat/><w:pPr>${ofParagraph}</w:pPr><w:rPr>${ofText}</w:rPr></w:style>`;
  }),
].join('');

const relation = (type: string, target: string): string =>
  `<Relationships xmlns="${PACKAGE}/relationships"><Relationship Id="rId1" Type="${RELATION}/${type}" Target="${target}"/></Relationships>`;

/** The same blocks always give the same bytes. */
export function plainDocument(blocks: string[]): Buffer {
  const page =
    '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>';
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" ContentType="${TYPE}.document.main+xml"/><Override PartName="/word/styles.xml" ContentType="${TYPE}.styles+xml"/></Types>`,
    '_rels/.rels': relation('officeDocument', 'word/document.xml'),
    'word/_rels/document.xml.rels': relation('styles', 'styles.xml'),
    'word/styles.xml': `<w:styles xmlns:w="${MAIN}">${styles}</w:styles>`,
    'word/document.xml': `<w:document xmlns:w="${MAIN}"><w:body>${blocks.join('')}<w:p/>${page}</w:body></w:document>`,
  };
  const zip = new PizZip();
  for (const [path, xml] of Object.entries(parts))
    zip.file(path, `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${xml}`, { date: new Date(2026, 0, 1) });
  return zip.generate({ type: 'nodebuffer', compression: 'DEFLATE' });
}
