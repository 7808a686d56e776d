import { Parser } from 'htmlparser2';
import PizZip from 'pizzip';
import { plainDocument } from '@/server/platform/word/plain-document';

/** A Word file as it is read: a line for each paragraph, and for each row of a table with `|` between its cells. */
export function linesIn(file: Buffer): string[] {
  let [text, isInCell] = ['', false];
  const parser = new Parser(
    {
      onopentagname(name) {
        if (name === 'w:tc') isInCell = true;
        if (name === 'w:br') text += '↵';
      },
      onclosetag(name) {
        if (name === 'w:tc') [text, isInCell] = [`${text}|`, false];
        if (name === 'w:tr' || (name === 'w:p' && !isInCell)) text += '\n';
      },
      ontext: (part) => void (text += part),
    },
    { xmlMode: true },
  );
  parser.end(new PizZip(file).file('word/document.xml')!.asText());
  return text.split('\n').filter(Boolean);
}

/** A Word file with these paragraphs. One that is a list is split over runs, as Word splits what has been edited. */
export function wordFile(paragraphs: (string | string[])[], more: Record<string, string | Buffer> = {}): Buffer {
  const run = (text: string) =>
    `<w:r><w:rPr><w:rFonts w:hint="eastAsia"/></w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const blocks = paragraphs.map(
    (runs) => `<w:p>${[runs].flat().map(run).join('<w:proofErr w:type="spellEnd"/>')}</w:p>`,
  );
  const zip = new PizZip(plainDocument(blocks));
  for (const [path, content] of Object.entries(more)) zip.file(path, content);
  return zip.generate({ type: 'nodebuffer', compression: 'DEFLATE', compressionOptions: { level: 1 } });
}
