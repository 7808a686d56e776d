import { desc, eq } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import type { expense } from '@/domain/finance/expense';
import type { Input } from '@/domain/records/declaration';
import { accountType } from '@/server/finance/books/accounts';
import { fundType } from '@/server/finance/books/funds';
import { donationType } from '@/server/finance/income/donations';
import { otherIncomeType } from '@/server/finance/income/income';
import { expenseType } from '@/server/finance/spending/expenses';
import { pay } from '@/server/finance/spending/payments';
import { openBatch } from '@/server/platform/approval/batches';
import { startAudit } from '@/server/platform/approval/commands';
import type { RecordType } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { columnOf } from '@/server/platform/schema/record-table';
import { importSheets } from '@/server/platform/sheets/import';
import { playCampaign } from './campaign';
import type { DemoUser } from './people';
import { payStaff } from './runs';
import { sheetOf, type Filed, type Stage } from './stage';

export const DEMO_ACCOUNT = '6222000000000008888';
const PAYEE = { payeeBankName: '示例银行', payeeBankAccount: '6222000000000005678' };

/** With the monthly donors' 231,000 and the campaign's 21,000, these come to 500,000. */
const GIFTS: [day: string, donor: string, yuan: number, more?: Input<typeof donation>][] = [
  ['03-08', '张三', 2000],
  ['04-22', '示例商贸有限公司', 199_810.62, { donatorType: 'Organization' }],
  ['06-01', '爱心人士', 1200.5, { isAnonymous: true }],
  ['08-27', '李四', 300],
  ['09-19', '示例校友会', 36_800, { donatorType: 'Organization' }],
  ['10-11', '王五', 5000],
  ['11-22', '张三', 2000],
  ['12-13', '赵六', 888.88],
];

/** Plays the finance officer through the worked year. A day is `MM-DD` of that year. */
export class Bookkeeper {
  constructor(private readonly stage: Stage) {}

  on = (day: string): string => this.stage.on(`${this.stage.workedYear}-${day}`);

  /** Returns the restricted fund. */
  async openBooks(): Promise<string> {
    const openingDate = this.on('01-01');
    const account = {
      name: '基本户',
      bankName: '示例银行',
      accountNo: DEMO_ACCOUNT,
      openingBalance: 10_000_000,
      openingDate,
    };
    await this.stage.create('finance', accountType, account);
    const fund = {
      name: '乡村教育基金',
      purpose: '乡村儿童的助学和课后服务（虚构）。',
      openingBalance: 1_000_000,
      openingDate,
    };
    return String((await this.stage.create('finance', fundType, fund)).id);
  }

  async receive(day: string, gift: Input<typeof donation>): Promise<void> {
    const input = { incomeDate: this.on(day), bankAccount: DEMO_ACCOUNT, ...gift };
    await this.stage.approve('finance', await this.stage.create('finance', donationType, input));
  }

  /** Has the newest draft of a type approved, which another record's approval made. */
  async takeUp(day: string, type: RecordType, reviewers?: DemoUser[]): Promise<Filed> {
    this.on(day);
    const { table } = type;
    const drafts = await this.stage.as('finance', async ({ tx }) =>
      tx
        .select({ id: table.id })
        .from(table)
        .where(eq(columnOf(table, 'auditPhase'), 'Draft'))
        .orderBy(desc(table.id)),
    );
    const filed = { type, id: String(only(drafts).id) };
    await this.stage.approve('finance', filed, reviewers);
    return filed;
  }

  async pay(day: string, { id }: Filed): Promise<void> {
    await this.stage.as('finance', (context) =>
      pay(context, String(id), { payDate: `${this.stage.workedYear}-${day}` }),
    );
  }

  async approveExpense(day: string, { overrunReason, ...input }: Input<typeof expense>): Promise<Filed> {
    this.on(day);
    const filed = await this.stage.create('finance', expenseType, { ...PAYEE, ...input });
    await this.stage.approve('finance', { ...filed, overrunReason: overrunReason ?? undefined });
    return filed;
  }

  async spend(day: string, input: Input<typeof expense>): Promise<void> {
    await this.pay(day, await this.approveExpense(day, input));
  }

  async #importMonthlyGifts(): Promise<void> {
    const { stage } = this;
    const gifts = Array.from({ length: 220 }, (_, index) => {
      const [month, donor] = [(index % 11) + 2, Math.floor(index / 11) + 1];
      return [`${stage.workedYear}-${month}-5`, `月捐人${String(donor).padStart(2, '0')}`, donor * 100, DEMO_ACCOUNT];
    });
    const sheet = sheetOf('月捐', [['日期', '捐赠人', '金额', '收款账户'], ...gifts]);
    this.on('12-06');
    const { reportName } = await importSheets((work) => stage.as('finance', work), donationType, [sheet], {});
    const id = await stage.as('finance', async (context) => {
      const batch = await openBatch(context, donationType, { reportName });
      await startAudit(context, batch);
      return batch.row.id;
    });
    await stage.decide('secretary', { type: donationType, id }, 'Pass', '已与银行流水核对');
  }

  /** What goes on all year beside the projects. */
  async runOffice(): Promise<void> {
    for (const [day, donatorName, totalIncomeMoney, more] of GIFTS)
      await this.receive(day, { donatorName, totalIncomeMoney, donatorType: 'Person', ...more });
    await this.#importMonthlyGifts();
    const fee = await playCampaign(this.stage);
    const wages = await payStaff(this.stage);
    const overhead = (
      summary: string,
      expenseCategory: 'AdministrativeCost' | 'PersonnelSalary' | 'AdvertiseCost',
      money: number,
    ) => ({
      items: [{ summary, expenseCategory, money }],
    });
    await this.spend('01-15', {
      payeeName: '示例物业公司',
      departmentId: await this.stage.departmentNamed('秘书处'),
      expenseType: 'ManagementCost',
      ...overhead('全年房租', 'AdministrativeCost', 72_000),
    });
    await this.spend('09-05', {
      payeeName: '示例印刷厂',
      departmentId: await this.stage.departmentNamed('传播部'),
      expenseType: 'FundraisingCost',
      ...overhead('劝募材料', 'AdvertiseCost', 12_000 - fee),
    });
    await this.spend('12-10', {
      payeeName: '行政人员',
      payeeKind: 'Self',
      overrunReason: '年中社保基数上调；两个项目的拨款推迟到明年，总支出低于预算。',
      expenseType: 'ManagementCost',
      ...overhead('行政人员其余月份的薪酬', 'PersonnelSalary', 138_000 - wages),
    });
    const interest = await this.stage.create('finance', otherIncomeType, {
      incomeDate: this.on('12-18'),
      summary: '存款利息',
      incomeCategory: 'Interest',
      payerName: '示例银行',
      totalIncomeMoney: 30_000,
      bankAccount: DEMO_ACCOUNT,
    });
    await this.stage.approve('finance', interest);
  }
}
