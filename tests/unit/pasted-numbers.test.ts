import { expect, test } from 'vitest';
import { readPasted } from '@/domain/finance/pasted-numbers';

const read = (text: string) =>
  readPasted(text).map((one) => {
    if (one.kind === 'Voucher') return `${one.month ?? ''}/${one.no}`;
    return one.kind === 'Code' ? one.code : one.problem;
  });

test.each([
  '3月 记-5\n3月 记-12',
  '3月记5，3月记12。',
  '３月　记－５\r\n\r\n３月　记—１２\r\n',
  '3月：记-5、记-12',
  '2026年3月：\n记-5\n记-12',
  '2026年3月记字第5号；2026年3月记字第12号',
  '2026-03 记-0005 2026-03 记-0012',
  '202603-记-5, 2026.03.18 记-12',
  '3-5 3-12',
  '1. 3月 记-5\n2、3月 记-12',
  '① 3月5#\n② 3月12#',
  '记-5（3月）和 记-12（3月）',
  '附件1：2026年度抽凭清单（共2笔）\n请提供以下凭证：\n3月 记-5\n3月 记-12\n谢谢！',
  '序号\t日期\t凭证号\t摘要\t金额\n1\t2026/3/2\t记-5\t补记2月房租\t1,200.00\n\t\t\n2\t2026-03-18 00:00:00\t记-12\t捐赠\t50',
  '日期\t凭证字\t凭证号\t借方金额\n2026-03-02\t记\t5\t1200\n2026-03-18\t记\t12\t50',
  '月份\t凭证号\n3月\t5\n3月\t12',
  '"3月 记-5"\t"3月 记-12"',
])('%j is two vouchers of March', (text) => expect(read(text)).toEqual(['3/5', '3/12']));

test.each(['ZC-2026-000012', 'zc-2026-12', 'ＺＣ２０２６００００１２', '1\t2026-03-02\t待编号\tZC-2026-000012\t80'])(
  "%j is a record's code",
  (text) => expect(read(text)).toEqual(['ZC-2026-000012']),
);

test.each([
  ['3月 记-5至记-8', '看不懂'],
  ['3月 记-5~8', '看不懂'],
  ['2026-03-05', '像是日期'],
  ['1 记-5', '可能是月份，也可能是序号'],
  ['3\t5', '看不懂'],
  ['三月 记五', '看不懂'],
])('%j is not guessed at', (text, cause) => expect(read(text)).toEqual([expect.stringContaining(cause)]));
