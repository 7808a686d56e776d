import { verifyBooks } from '@/server/finance/reports/verify';
import { inTenant } from '@/server/platform/tenancy/tenants';
import type { Client } from './client';
import { APPLY, EXPENSE, SETTLEMENT } from './finance-samples';
import { DONATION, file, gift, PLATFORM } from './foundation';
import { projectCast } from './project-cast';
import { newProject, passAll, type Kind } from './projects';
import { runtime } from './server';

export const ACCOUNT = '6222000000000001';

/** A foundation with a finance officer, a bank account that opened 2026 with `opening`, and a partner that can be paid. */
export async function booksCast(opening = 10_000_000, options?: Parameters<typeof projectCast>[0]) {
  const people = await projectCast(options);
  const { foundation, officer, secretary, partner, unitId } = people;
  const finance = (await foundation.hire('finance', ['财务'])).with(PLATFORM);
  const reviewersOf = (service: string) => ({
    reviewers: /Refund|Transfer|Other|Release|Voucher/.test(service)
      ? [secretary]
      : [officer, finance, secretary, secretary],
  });
  const account = await finance.call('BankAccount/Create', {
    name: '基本户',
    accountNo: ACCOUNT,
    openingBalance: opening,
    openingDate: '2026-01-01',
  });

  /** A record with the calls that move it. */
  async function draft(who: Client, service: string, input: object) {
    const record = await file(who, service, input);
    return { ...record, pass: () => passAll(reviewersOf(service), service, record.id) };
  }
  async function submit(who: Client, service: string, { overrunReason, ...input }: any) {
    const record = await draft(who, service, input);
    await record.submit({ overrunReason });
    return record;
  }
  async function approve(who: Client, service: string, input: object) {
    const record = await submit(who, service, input);
    await record.pass();
    return record;
  }
  /** Submits and approves the newest draft of a type, which something else has made. */
  async function takeUp(service: string, changes = {}, who = finance) {
    const [dto] = (await who.call(`${service}/GetAll`, { auditPhase: 'Draft', sorting: 'id desc' })).items;
    await who.call(`${service}/Update`, { ...dto, ...changes });
    await who.call(`${service}/StartAudit`, { id: dto.id });
    await passAll(reviewersOf(service), service, dto.id);
    return who.call(`${service}/Get`, { id: dto.id });
  }
  const pay = ({ id }: { id: string }, payDate = '2026-06-01') =>
    finance.call(`${EXPENSE}/SavePayDate`, { id, payDate });
  const budgetOf = async (projectId: string): Promise<any[]> =>
    (await finance.call(`${EXPENSE}/GetInternalBudgetItemAndUseRecord`, { projectId })).items;
  const linesOf = async (projectId: string, amounts: number[]) =>
    (await budgetOf(projectId)).flatMap(({ id }, index) =>
      amounts[index] ? [{ budgetItemId: id, money: amounts[index] }] : [],
    );
  const PAYEE = { payeeName: '示例商店', payeeBankAccount: '6222999900001111' };

  await approve(partner, 'PartnerBankChange', {
    organizationUnitId: unitId,
    payeeName: '甲社工',
    payeeBankName: '示例银行',
    payeeBankAccount: '6222888800002222',
    reason: '开户',
    attachmentIds: [(await partner.upload('Attachment/UploadToTemp', { '证明.txt': '虚构' })).items[0].id],
  });

  return {
    ...people,
    finance,
    account,
    draft,
    submit,
    approve,
    takeUp,
    pay,
    budgetOf,
    linesOf,
    give: (more = {}) => approve(finance, DONATION, gift({ bankAccount: ACCOUNT, ...more })),
    project: (amounts: number[], kind: Kind = 'Internal', more = {}) =>
      newProject(kind === 'Internal' ? people.byStaff : people.cast, kind, {
        phases: [],
        budgetItems: amounts.map((money, index) => ({
          itemName: ['活动', '人员'][index],
          expenseCategory: ['ActivityCost', 'PersonnelSalary'][index],
          money,
        })),
        ...more,
      }),
    cost: (totalMoney: number, more = {}) => ({ ...PAYEE, expenseType: 'ManagementCost', totalMoney, ...more }),
    spending: async (projectId: string, amounts: number[], more = {}) => ({
      ...PAYEE,
      expenseType: 'BusinessActivityCost',
      projectId,
      items: await linesOf(projectId, amounts),
      ...more,
    }),
    application: async (projectId: string, amounts: number[], more = {}) =>
      [
        APPLY,
        { displayName: '用款', purpose: '开展活动', projectId, items: await linesOf(projectId, amounts), ...more },
      ] as const,
    settlement: async (projectId: string, { id }: { id: string }, amounts: number[], balanceHandling: string) =>
      [
        SETTLEMENT,
        {
          displayName: '结算',
          partnerCapitalApplyId: id,
          startDate: '2026-04-01',
          endDate: '2026-06-30',
          details: await linesOf(projectId, amounts),
          balanceHandling,
        },
      ] as const,
    overview: (year = 2026) => finance.call('Ledger/GetOverview', { year }),
    entries: (query = {}) => finance.call('Ledger/GetAll', { maxResultCount: 1000, ...query }),
    problems: () => inTenant(runtime, foundation.tenantId, verifyBooks),
  };
}
