import { Readable } from 'node:stream';
import iconv from 'iconv-lite';
import type { VoucherLayout } from '@/domain/finance/voucher-export';
import type { Download } from '@/server/platform/http/route';
import { workbookOf, type OutCell, type OutColumn } from '@/server/platform/sheets/writer';

// The files that accounting programs import. They are reconstructions: none has met its program.

export interface OutLine {
  date: string;
  no: number;
  /** From 1 in its voucher. */
  position: number;
  summary: string;
  code: string;
  name: string;
  /** In yuan. One is null. */
  debit: number | null;
  credit: number | null;
  userName: string;
}

interface Sheet {
  title: string;
  headers: string;
  /** By header. The others stay empty, as a code of a project or a customer would have to exist in those books. */
  cells: (line: OutLine) => Record<string, OutCell>;
}

const SHEETS: Record<Exclude<VoucherLayout, 'Yonyou'>, Sheet> = {
  Kingdee: {
    title: '凭证模版',
    headers:
      '日期 凭证字 凭证号 附件数 分录序号 摘要 科目代码 科目名称 借方金额 贷方金额 客户 供应商 职员 项目 部门 存货 自定义辅助核算类别 自定义辅助核算编码 自定义辅助核算类别1 自定义辅助核算编码1 数量 单价 原币金额 币别 汇率',
    cells: ({ date, no, position, summary, code, name, debit, credit }) => ({
      日期: date,
      凭证字: '记',
      凭证号: no,
      附件数: 0,
      分录序号: position,
      摘要: summary,
      科目代码: code,
      科目名称: name,
      借方金额: debit,
      贷方金额: credit,
      原币金额: debit ?? credit,
      币别: 'RMB',
      汇率: 1,
    }),
  },
  Lemon: {
    title: '凭证',
    headers:
      '日期 凭证号 行号 摘要 科目编码 科目名称 外币代码 借方数量 借方单价 借方外币 借方汇率 借方本币 贷方数量 贷方单价 贷方外币 贷方汇率 贷方本币 客户编码 客户名称 供应商编码 供应商名称 职员编码 职员名称 部门编码 部门名称 项目编码 项目名称 存货编码 存货名称 现金流编码 现金流名称 制单人 审核人 附件数 备注',
    cells: ({ date, no, position, summary, code, name, debit, credit, userName }) => ({
      日期: date,
      凭证号: `记-${no}`,
      行号: position,
      摘要: summary,
      科目编码: code,
      科目名称: name,
      借方本币: debit,
      贷方本币: credit,
      制单人: userName,
      附件数: 0,
    }),
  },
  Chanjet: {
    title: '凭证',
    headers:
      '凭证类别 凭证号 凭证日期 附单据数 摘要 科目编码 科目名称 借方金额 贷方金额 项目编码 项目 客户编码 客户 供应商编码 供应商 部门编码 部门 员工编码 员工 存货编码 存货 规格型号 数量 计量单位 单价 外币金额 币种 汇率 制单人 审核人',
    cells: ({ date, no, summary, code, name, debit, credit, userName }) => ({
      凭证类别: '记',
      凭证号: no,
      凭证日期: date,
      附单据数: 0,
      摘要: summary,
      科目编码: code,
      科目名称: name,
      借方金额: debit,
      贷方金额: credit,
      制单人: userName,
    }),
  },
};

function columnOf(header: string): OutColumn {
  if (/金额$|本币$/.test(header)) return { header, format: 'money' };
  return /^(分录序号|行号|附件数|附单据数|汇率)$/.test(header)
    ? { header, format: 'integer' }
    : { header, format: 'text' };
}

/** The format has no quoting, and a spreadsheet that opens it would run a cell that begins as a formula. */
const bare = (text: string): string =>
  text
    .replaceAll(',', '，')
    .replace(/["\s]+/g, ' ')
    .replace(/^[ =+@-]+/, '');

/** Of its 21 columns, the nine after 制单人 are for settlement and dimensions. */
function yonyouLine({ date, no, summary, code, debit, credit, userName }: OutLine): string {
  const amounts = [debit, credit].map((yuan) => (yuan ?? 0).toFixed(2));
  return [date, '记', no, 0, bare(summary), code, ...amounts, 0, 0, 0, bare(userName)].join() + ','.repeat(9);
}

export function voucherFile(layout: VoucherLayout, fileName: string, lines: OutLine[]): Download {
  if (layout === 'Yonyou') {
    const text = ['填制凭证,V800', ...lines.map(yonyouLine), ''].join('\r\n');
    return {
      fileName: `${fileName}.txt`,
      contentType: 'text/plain; charset=gbk',
      body: Readable.from([iconv.encode(text, 'gbk')]),
    };
  }
  const { title, cells } = SHEETS[layout];
  const headers = SHEETS[layout].headers.split(' ');
  const rows = lines.map(cells).map((row) => headers.map((header) => row[header] ?? null));
  return workbookOf(fileName, title, headers.map(columnOf), [rows]);
}
