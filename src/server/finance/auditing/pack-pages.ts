import { CODE_NOTE, reasons, type Evidence, type EvidenceRecord } from '@/domain/finance/audit-pack';
import { numberOf, type Voucher } from '@/domain/finance/books';
import { cashFlows, subjectLabel } from '@/domain/finance/chart';
import { spacedOut } from '@/domain/upkeep/checkpoints';
import { chinaTime } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { escapeHtml } from '@/domain/values/text';
import { MANIFEST, type Cover } from '@/server/platform/checkpoints/signed-zip';
import type { OutColumn, OutSheet } from '@/server/platform/sheets/writer';

// The pack's own pages. They open in any browser with no server, and run no script.

export const [INDEX_PAGE, INDEX_SHEET, VOUCHER_PAGE] = ['索引.html', '索引.xlsx', '凭证与审批.html'];

export interface Packed {
  evidence: Evidence;
  folder: string;
  asked: string[];
  /** Each attachment's name in the folder, by its SHA-256. */
  names: Map<string, string>;
}

/** A string is text, a number is yuan. */
type Cell = string | number | null | { text: string; path: string[] };

const STYLE = `body{font:14px/1.6 system-ui,"Microsoft YaHei",sans-serif;color:#1a202c;max-width:68em;margin:2em auto;padding:0 1em}
h2{margin-top:2em;border-bottom:1px solid #cbd5e0}table{border-collapse:collapse;width:100%;margin:.6em 0}
th,td{border:1px solid #cbd5e0;padding:.3em .6em;text-align:left;vertical-align:top;white-space:pre-wrap;overflow-wrap:anywhere;min-width:2.2em}
th{background:#f4f6f8;white-space:nowrap}th[scope=row]{width:9em}.yuan{text-align:right;white-space:nowrap}p{overflow-wrap:anywhere}tr{break-inside:avoid}
.vouchers td:nth-child(2),.vouchers td:nth-child(5){white-space:pre}`;

const tag = (name: string, text: string): string => `<${name}>${escapeHtml(text)}</${name}>`;
const link = (text: string, path: string[]): string =>
  `<a href="${escapeHtml(path.map(encodeURIComponent).join('/'))}">${escapeHtml(text)}</a>`;

function cellOf(cell: Cell): string {
  if (typeof cell === 'number') return `<td class="yuan">${formatYuan(cell)}</td>`;
  return cell === null || typeof cell === 'string' ? tag('td', cell ?? '') : `<td>${link(cell.text, cell.path)}</td>`;
}

function table(headings: string[], rows: Cell[][], kind = ''): string {
  const lines = [headings.map((heading) => tag('th', heading)), ...rows.map((cells) => cells.map(cellOf))];
  return rows.length === 0
    ? ''
    : `<table class="${kind}">${lines.map((cells) => `<tr>${cells.join('')}</tr>`).join('\n')}</table>`;
}

const page = (title: string, parts: string[]): string => `<!doctype html>
<html lang="zh-CN"><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${tag('title', title)}<style>${STYLE}</style>
${[tag('h1', title), ...parts].filter(Boolean).join('\n')}
</html>
`;

const joined = (parts: (string | null | false)[], separator = ' · '): string => parts.filter(Boolean).join(separator);
const nameOf = ({ date, no }: Voucher): string => `${date} ${numberOf(no)}`;

function recordSection(
  { label, code, relation, phase, facts, steps, seal, files }: EvidenceRecord,
  { names }: Packed,
): string[] {
  return [
    tag('h2', joined([label, code], ' ')),
    tag('p', joined([relation, phase])),
    `<table>${facts.map((fact) => `<tr><th scope="row">${escapeHtml(fact.label)}</th>${tag('td', fact.text)}</tr>`).join('\n')}</table>`,
    table(
      ['时间', '经办人', '操作', '意见和改动'],
      steps.map((step) => [
        step.time,
        step.userName,
        joined([step.node, step.action]),
        joined([step.detail, step.opinion, ...step.changes], '\n'),
      ]),
    ),
    seal ? tag('p', `审批链核验：${seal.problem ?? '与审批时一致'}。核验码 ${seal.hash}`) : '',
    table(
      ['附件', 'SHA-256'],
      files.map(({ name, sha256, withheldFor }) => [
        withheldFor ? `${name}，未提供：${reasons[withheldFor]}` : { text: name, path: [names.get(sha256) ?? ''] },
        sha256,
      ]),
    ),
  ];
}

export function voucherPage(packed: Packed, { foundation }: Cover): string {
  const { voucher, records, bankLines, bankNotes, withheld } = packed.evidence;
  const exported = voucher.exportedNo !== null && `导出到财务软件后是 ${numberOf(voucher.exportedNo)}`;
  return page(`记账凭证 ${nameOf(voucher)}`, [
    `<p>${escapeHtml(joined([foundation, exported, `凭证标识 ${voucher.id}`]))} · ${link('返回索引', ['..', INDEX_PAGE])}</p>`,
    table(
      ['科目', '摘要', '账户、资金与项目', '现金流量', '借方', '贷方'],
      voucher.lines.map((line) => [
        subjectLabel(line.subject),
        joined([line.summary, line.counterparty]),
        joined([line.accountName, line.fundName, line.projectName]),
        line.flow && cashFlows[line.flow],
        line.debit,
        line.credit,
      ]),
    ),
    tag('h2', '银行流水'),
    table(
      ['日期', '账户', '对方', '摘要', '流水号', '金额'],
      bankLines.map((line) => [line.date, line.account, line.counterparty, line.summary, line.serialNo, line.money]),
    ),
    ...bankNotes.map((note) => tag('p', note)),
    ...records.flatMap((record) => recordSection(record, packed)),
    withheld.length > 0 ? tag('h2', '未提供的内容') : '',
    table(
      ['内容', '原因'],
      withheld.map(({ what, reason }) => [what, reasons[reason]]),
    ),
  ]);
}

const column = (header: string, width: number, format: OutColumn['format'] = 'text'): OutColumn => ({
  header,
  width,
  format,
});
const VOUCHERS = [
  column('序号', 6),
  column('凭证', 22),
  column('摘要', 40),
  column('借方合计', 16, 'money'),
  column('单据', 30),
  column('签批', 24),
  column('附件', 16),
  column('银行流水', 12),
];
const WITHHELD = [column('序号', 6), column('凭证', 22), column('未提供的内容', 56), column('原因', 40)];

function voucherRow({ evidence: { voucher, records, bankLines }, asked }: Packed, index: number): (string | number)[] {
  const signers = new Set(
    records.flatMap(({ steps }) => steps.flatMap((step) => (step.action === '同意' ? step.userName : []))),
  );
  const files = records.flatMap((record) => record.files);
  const given = files.filter(({ withheldFor }) => !withheldFor).length;
  const codes = records.flatMap(({ code }) => code ?? []);
  const shown = [...new Set([...asked.filter((code) => codes.includes(code)), ...codes.slice(0, 4)])];
  return [
    String(index + 1),
    nameOf(voucher),
    voucher.summary,
    voucher.money,
    joined([...shown, codes.length > shown.length && `等 ${codes.length} 张`], '\n'),
    joined([[...signers].join('、'), records.some(({ seal }) => seal?.problem) && '审批链核验不通过'], '\n'),
    joined([given > 0 && `${given} 个`, files.length > given && `${files.length - given} 个未提供`], '，') || '无',
    bankLines.length > 0 ? `${bankLines.length} 行` : '无',
  ];
}

const withheldRows = (all: Packed[]): string[][] =>
  all.flatMap(({ evidence: { voucher, withheld } }, index) =>
    withheld.map(({ what, reason }) => [String(index + 1), nameOf(voucher), what, reasons[reason]]),
  );

export function indexPage(all: Packed[], cover: Cover, method: string[], keyFingerprint: string): string {
  const [headings, withheld] = [
    (columns: OutColumn[]): string[] => columns.map(({ header }) => header),
    withheldRows(all),
  ];
  return page(cover.title, [
    tag('p', `${cover.foundation} · ${cover.madeBy}于 ${chinaTime(cover.time).slice(0, 16)} 生成`),
    tag('h2', '选取方法'),
    ...method.map((line) => tag('p', line)),
    tag('h2', '凭证'),
    table(
      headings(VOUCHERS),
      all.map((packed, index) => {
        const cells: Cell[] = voucherRow(packed, index);
        return cells.with(1, { text: nameOf(packed.evidence.voucher), path: [packed.folder, VOUCHER_PAGE] });
      }),
      'vouchers',
    ),
    tag('h2', '未提供的内容'),
    tag('p', `${CODE_NOTE}需要核对原件时，请凭编号和附件的 SHA-256 到基金会现场查阅。`),
    table(headings(WITHHELD), withheld) || tag('p', '这些凭证的附件和明细都已提供。'),
    tag('h2', '核验这个文件包'),
    tag(
      'p',
      `${MANIFEST} 列有每个文件的 SHA-256，并带有签名。在装有善录的任何电脑上运行 shanlu verify 并跟上这个 zip 文件，不需要基金会的数据，就能查出文件有没有增减和改动。`,
    ),
    tag('p', `签名密钥的指纹是 ${spacedOut(keyFingerprint)}。请以命令显示的为准，并与结账单上印的核对。`),
    tag(
      'p',
      '核验通过，只说明这些文件出自持有这把密钥的系统，并且此后没有改动；它不能说明账上的事是真的，也不能说明没有漏记。',
    ),
  ]);
}

export const indexSheets = (all: Packed[], method: string[]): OutSheet[] => [
  {
    title: '凭证',
    columns: [...VOUCHERS, column('文件夹', 24)],
    batches: [all.map((packed, index) => [...voucherRow(packed, index), packed.folder])],
  },
  { title: '未提供的内容', columns: WITHHELD, batches: [withheldRows(all)] },
  { title: '选取方法', columns: [column('选取方法', 140)], batches: [method.map((line) => [line])] },
];
