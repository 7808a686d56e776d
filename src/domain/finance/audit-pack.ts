import { z } from 'zod';
import { appCall, download, noInput } from '../wire/call';
import { enumOf, uuid } from '../wire/params';
import { booksCalls, voucher } from './books';

export const AUDIT_PACK = { service: 'AuditPack', permission: 'Pages.AuditPack' } as const;

export const PACK_LIMITS = { vouchers: 100, recordsOfVoucher: 200, files: 2000, bytes: 2 ** 30 } as const;

export const CODE_NOTE = '受益人及其监护人以〔编号〕代替，涉及他们的附件和个人薪酬不提供。';

/** Why something is not shown. */
export const reasons = {
  Beneficiary: '涉及受益人',
  MayListPeople: '可能是受益人的名单或证件',
  Pay: '涉及个人薪酬',
  Cutover: '期初导入的原始表格，可能列有受益人和个人薪酬',
  Faulty: '文件已丢失，或与上传时不一致',
  TooMany: `一张凭证最多列出 ${PACK_LIMITS.recordsOfVoucher} 张单据，其余的请按单据编号另行调取`,
} as const;
export type Reason = keyof typeof reasons;

const text = z.string().nullable();
const fact = z.object({ label: z.string(), text: z.string() });

const file = z.object({
  id: text.describe('Null if it is withheld'),
  name: z.string().describe('A withheld file has only its number and kind'),
  size: z.int(),
  sha256: z.string(),
  withheldFor: enumOf(reasons).nullable(),
});
export type EvidenceFile = z.output<typeof file>;

const step = z.object({
  id: z.int(),
  time: z.string(),
  action: z.string(),
  node: text,
  userName: z.string(),
  detail: text,
  opinion: text,
  changes: z.array(z.string()).describe('How what it signs differs from what the step before signed'),
});
export type EvidenceStep = z.output<typeof step>;

const record = z.object({
  id: z.string(),
  label: z.string(),
  code: text,
  relation: z.string().describe('Why it stands behind the voucher'),
  phase: text,
  facts: z.array(fact),
  steps: z.array(step),
  seal: z.object({ hash: z.string(), problem: text }).nullable(),
  files: z.array(file),
});
export type EvidenceRecord = z.output<typeof record>;

const bankLine = z.object({
  id: z.string(),
  account: z.string(),
  date: z.string(),
  money: z.number().describe('Out is negative'),
  serialNo: text,
  counterparty: z.string(),
  summary: z.string(),
});
export type EvidenceLine = z.output<typeof bankLine>;

const evidence = z.object({
  voucher: booksCalls.getVoucher.output,
  records: z.array(record),
  bankLines: z.array(bankLine),
  bankNotes: z.array(z.string()).describe('Where there is no line, or the lines answer other records too'),
  withheld: z.array(z.object({ what: z.string(), reason: enumOf(reasons) })),
});
export type Evidence = z.output<typeof evidence>;

export const numberings = { Own: '善录的凭证号', Exported: '导出到财务软件后的凭证号' } as const;

const YEAR_ERROR = { error: '请选择 1900 到 2199 之间的年度' };
const SIZE_ERROR = { error: `样本量应是 1 到 ${PACK_LIMITS.vouchers} 之间的整数` };
const FLOOR_ERROR = { error: '金额下限应是不小于 0 的数' };

/** Either `numbers`, or `seed` with `size`. */
const choice = z.object({
  year: z.int(YEAR_ERROR).min(1900, YEAR_ERROR).max(2199, YEAR_ERROR),
  numbers: z
    .string()
    .max(20_000, '粘贴的内容太长，请只粘贴编号')
    .optional()
    .describe("Vouchers' numbers and records' codes, as pasted"),
  numbering: enumOf(numberings).optional().describe('Needed only where a number means two vouchers'),
  seed: z.string().max(64, '种子最多 64 个字').optional(),
  size: z.int(SIZE_ERROR).min(1, SIZE_ERROR).max(PACK_LIMITS.vouchers, SIZE_ERROR).optional(),
  minMoney: z
    .number(FLOOR_ERROR)
    .min(0, FLOOR_ERROR)
    .optional()
    .describe('A sample is drawn from the vouchers of at least this many yuan'),
});
export type PackChoice = z.output<typeof choice>;

const selection = z.object({
  items: z.array(voucher.extend({ asked: z.array(z.string()).describe('The pasted numbers that led to it') })),
  problems: z
    .array(z.string())
    .describe('One for each number that is unknown or ambiguous. Export refuses while there is one'),
  method: z.array(z.string()),
});
export type PackSelection = z.output<typeof selection>;

const ofVoucher = z.object({
  id: uuid,
  code: z.string().max(64).optional().describe('Of a record that must be among those shown, where there are too many'),
});
const call = appCall(AUDIT_PACK.service);

export const auditPackCalls = {
  /** What the pack holds for one voucher. It is the same for every caller. */
  getEvidence: call('GET', 'GetEvidence', ofVoucher, evidence),
  downloadFile: call('GET', 'DownloadFile', ofVoucher.extend({ fileId: uuid }), download),
  getKey: call('GET', 'GetKey', noInput, z.object({ fingerprint: z.string() })),
  select: call('POST', 'Select', choice, selection),
  export: call('POST', 'Export', choice, download),
};
