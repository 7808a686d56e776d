import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { lineMoney, MONEY } from './budget-lines';
import { donor } from './donor';
import { fund } from './fund';

const FROM_GIFTS = { computed: true, virtual: true, unsigned: true } as const;

export const agreementInstalment = defineLines({
  name: 'agreementInstalment',
  label: '承诺的捐款',
  of: 'agreement',
  fields: { dueDate: f.date('约定到账日', { required: true }), ...MONEY, note: f.text('说明') },
  title: 'note',
  amount: lineMoney,
});

export const agreementReport = defineLines({
  name: 'agreementReport',
  label: '应交的报告',
  of: 'agreement',
  fields: {
    name: f.text('报告', { required: true }),
    dueDate: f.date('期限', { required: true }),
    sentDate: f.date('提交日期'),
  },
  title: 'name',
});

/** What a donor has promised, and is owed. It books nothing: a gift counts towards it by carrying its number. */
export const agreement = defineRecord({
  name: 'agreement',
  label: '捐赠协议',
  service: 'DonationAgreement',
  permission: 'Pages.DonationAgreement',
  tenantWide: true,
  exportable: true,
  attachments: true,
  fields: {
    name: f.text('名称', { required: true }),
    agreementNo: f.text('协议号', {
      required: true,
      identifier: true,
      maxLength: 64,
      hint: '这位捐赠人的捐赠填了这个号，就算作已收',
    }),
    donorId: f.ref('捐赠人', donor, { required: true }),
    fundId: f.ref('限定用途', fund),
    signDate: f.date('签订日期', { default: 'today' }),
    isEnded: f.boolean('已终止', { hint: '不再提醒未到的捐款和未交的报告' }),
    instalments: linesField('承诺的捐款', agreementInstalment, { required: true }),
    reports: linesField('应交的报告', agreementReport),
    totalMoney: f.money('承诺金额', { computed: true }),
    receivedMoney: f.money('已收', FROM_GIFTS),
    overdueMoney: f.money('逾期未到', FROM_GIFTS),
    remark: f.longText('备注'),
  },
  title: 'name',
  amount: 'totalMoney',
  search: ['agreementNo'],
  filters: { donorId: 'equals', signDate: 'range', isEnded: 'equals' },
  customFilters: { isOverdue: f.boolean('捐款逾期'), hasReportDue: f.boolean('报告到期') },
  unique: [['agreementNo']],
});

/** What to tell of a gift whose number is none of its donor's agreements. With no agreements, a number is only text. */
export function unknownNumberNote(agreementNo: string, ofDonor: { agreementNo: string }[]): string | undefined {
  const numbers = ofDonor.map((one) => one.agreementNo);
  if (numbers.length === 0 || numbers.some((one) => one.toUpperCase() === agreementNo.toUpperCase())) return undefined;
  return `协议号 ${agreementNo} 不是这位捐赠人的协议（${numbers.slice(0, 5).join('、')}），这笔不计入协议`;
}
