import { z } from 'zod';

export const ERASED_NAME = '已匿名';

/** What no erasure can reach. */
export const UNREACHED = [
  '抹除之前做的备份（恢复时会按抹除名册再抹除一次）',
  '已经导出或打印的表格、审批单和证书',
  '已经发出的邮件、短信和办公软件消息',
  '其他记录的附件和照片里的内容，如支出凭证、集体签收单',
  '期初导入的原始表格',
];

export const erasureReply = z.object({
  /** Where the name still stands, since it may be a namesake's: a type's label with its records' codes or count. */
  remaining: z.array(z.string()),
  unreached: z.array(z.string()),
});
export type ErasureReply = z.output<typeof erasureReply>;

/** For a person who has no code: their name is typed as confirmation. */
export const erasureByName = z.object({ id: z.uuid(), name: z.string().trim() });
