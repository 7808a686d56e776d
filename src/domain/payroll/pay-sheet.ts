import { z } from 'zod';
import { tableOptions, tableReport, type TableOptions } from '../files/tables';
import { PAYEE_ACCOUNT } from '../finance/budget-lines';
import { typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, words } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { fileCall } from '../wire/call';
import { month, payroll } from './payroll';

const own = (name: string, ...others: string[]) =>
  f.money(`个人${name}`, {
    aliases: [name, ...others].flatMap((word) => [
      `个人${word}`,
      `代扣${word}`,
      `${word}个人`,
      `${word}个人部分`,
      word,
    ]),
  });
const employers = (name: string, ...others: string[]) =>
  f.money(`单位${name}`, {
    aliases: [name, ...others].flatMap((word) => [`单位${word}`, `公司${word}`, `${word}单位`, `${word}单位部分`]),
  });

/** A month's sheet. Insurance is read from its total where there is one, and otherwise from its parts. */
export const paySheet = {
  name: 'paySheet',
  label: '工资表',
  service: payroll.service,
  permission: payroll.permission,
  fields: {
    name: f.text('姓名', { aliases: ['员工', '员工姓名', '职工姓名'] }),
    month: f.text('月份', { aliases: ['工资月份', '所属月份'] }),
    gross: f.money('应发', { aliases: [words('应发 税前', '合计 工资 金额 数 总额')] }),
    tax: f.money('个税', { aliases: ['个人所得税', '代扣个税', '代扣个人所得税', '应扣个税', '所得税'] }),
    insurance: own('社保', '社保合计', '社会保险'),
    pension: own('养老', '养老保险'),
    medical: own('医疗', '医疗保险'),
    unemployment: own('失业', '失业保险'),
    housing: own('公积金', '住房公积金'),
    other: f.money('其他扣款', { aliases: ['其他扣除', '其他代扣'] }),
    deductions: f.money('扣款合计', { aliases: ['扣款', '应扣合计', '代扣合计', '扣除合计'] }),
    net: f.money('实发', { aliases: [words('实发 税后', '合计 工资 金额 数')] }),
    employersInsurance: employers('社保', '社保合计'),
    employersPension: employers('养老', '养老保险'),
    employersMedical: employers('医疗', '医疗保险'),
    employersUnemployment: employers('失业', '失业保险'),
    employersInjury: employers('工伤', '工伤保险'),
    employersMaternity: employers('生育', '生育保险'),
    employersHousing: employers('公积金', '住房公积金'),
    bankName: f.text('开户行', { aliases: ['开户银行'] }),
    account: f.text('工资卡号', { ...PAYEE_ACCOUNT, aliases: ['银行卡号', '卡号', '银行账号', '账号'] }),
  },
  title: 'name',
  amount: 'gross',
  import: { needs: ['name', 'gross'] },
} as const satisfies Declaration;

const payReport = tableReport.extend({
  newCount: z.int(),
  changedCount: z.int(),
  existCount: z.int(),
  grossMoney: z.number(),
  taxMoney: z.number(),
  insuranceMoney: z.number(),
  netMoney: z.number(),
});
export type PayReport = z.output<typeof payReport>;

/** Someone who has pay for the month already gets the sheet's. */
export const importPaySheet = fileCall(payroll.service)(
  'POST',
  'Import',
  typed<TableOptions & { month?: string | null }>(tableOptions.extend(fieldsShape({ month }))),
  payReport,
);
