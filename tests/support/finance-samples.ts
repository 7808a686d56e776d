import { castOf } from './project-samples';
import { approved, newProject, passAll } from './projects';

export const APPLY = 'PartnerCapitalApply';
export const SETTLEMENT = 'PartnerCapitalApplySettlement';
export const EXPENSE = 'CapitalExpenseRecordAppservice';
export const REFUND = 'ExpenseRefund';
export const BUDGET = 'AnnualBudget';

const oneOf = (no: number, ...values: string[]) => values[no % values.length];

const pastDay = (no: number) => new Date(Date.UTC(2020, 0, 1 + (no % 2000))).toISOString().slice(0, 10);
const received = (no: number) => ({ incomeType: oneOf(no, 'Cash', 'Transfer'), incomeDate: pastDay(no) });

let budgets = 0;

export const financeParticulars: Record<string, (no: number) => object> = {
  donation: (no) => ({
    ...received(no),
    receiptStatus: oneOf(no, 'Waived', 'Issued'),
    receiptDate: pastDay(no),
    earlierGiftDate: null,
  }),
  otherIncome: received,
  transfer: (no) => ({ date: pastDay(no) }),
  manualVoucher: (no) => ({
    date: pastDay(no),
    fromFlow: 'Other',
    toFlow: 'Assets',
    items: [{ debit: '1501', credit: '5301', money: no + 0.25 }],
  }),
  // A year of its own, long before any sample's spending.
  annualBudget: (no) => ({
    year: 1900 + (budgets++ % 100),
    incomes: [{ source: 'Gifts', money: no }],
    overheads: [{ expenseType: 'ManagementCost', money: 100, note: `样例${no}` }],
  }),
  fixedAsset: () => ({ residual: 0, earlierDepreciation: 0 }),
  release: (no) => ({ date: pastDay(no) }),
  bankAccount: (no) => ({ openingBalance: 0, kind: oneOf(no, 'Bank', 'Investment', 'Platform') }),
  fund: () => ({ openingBalance: 0 }),
  capitalApply: () => ({ overrideReason: null }),
  expense: () => ({ expenseType: 'ManagementCost', payeeKind: 'Other', payType: 'Cash' }),
  refund: () => ({ bankAccount: null }),
  expenseChange: () => ({ expenseType: 'ManagementCost', payType: 'Cash', payDate: null }),
  relatedParty: (no) => ({ type: no % 2 ? 'Person' : 'Organization', post: no % 2 ? 'Director' : null }),
  annualProfile: (no) => ({
    year: 1900 + (no % 299),
    largeGiftPercent: 5,
    majorProjectPercent: 20,
    largePayeePercent: 5,
    majorDealing: 500_000,
    majorInvestment: 500_000,
    majorAssetChange: 100_000,
  }),
  engagement: () => ({ fromYear: 2020, toYear: 2020 }),
  pastYear: (no) => ({ year: 1900 + (no % 299) }),
  ratioRule: (no) => ({
    year: 1900 + (no % 299),
    publicSpendingPercent: 70,
    publicManagementPercent: 10,
    fundraisingPercent: 3,
    // So that the samples' management cost needs no reason.
    canRaisePublicly: false,
    exemptBelow: 200_000,
    tiers: [{ fromMoney: 0, spendingPercent: 8, managementPercent: 20 }],
  }),
};

let serial = 0;
const funded = new WeakMap<object, Promise<unknown>>();
export async function fillCashBox(finance: any, openingBalance: number, openingDate = '2020-01-01') {
  const [box] = (await finance.call('BankAccount/GetAll', { kind: 'Cash' })).items;
  return finance.call('BankAccount/Update', { ...box, openingBalance, openingDate });
}
const newAccount = ({ author }: any) =>
  author.call('BankAccount/Create', {
    name: `账户${++serial}号`,
    accountNo: `A${serial}`,
    openingDate: '2020-01-01',
  });

async function withMoney(foundation: any, reviewer: any) {
  const cast = await castOf(foundation, reviewer);
  if (!funded.has(foundation)) funded.set(foundation, fillCashBox(cast.author, 1e9));
  await funded.get(foundation);
  return { ...cast, author: cast.author.with({ 'Abp-PlatformMode': 'true' }) };
}

/** A project that is running now, so that no report is overdue. */
async function application(cast: any) {
  const today = new Date().toISOString().slice(0, 10);
  const projectId = await newProject(cast, 'External', {
    displayName: `${cast.mark}用款项目${++serial}号`,
    startDate: today,
    endDate: today,
    phases: [],
  });
  const [line] = (await cast.author.call('Project/GetWorkspace', { projectId })).budget;
  return { projectId, items: [{ budgetItemId: line.id, money: 100 }] };
}

const cost = (cast: any) =>
  approved(cast, EXPENSE, {
    payeeName: `${cast.mark}商店${++serial}号`,
    expenseType: 'ManagementCost',
    payType: 'Cash',
    totalMoney: 100,
  });
const pay = ({ author }: any, id: string) => author.call(`${EXPENSE}/SavePayDate`, { id, payDate: '2020-01-01' });

const SAMPLES: Record<string, (cast: any) => Promise<object>> = {
  transfer: async (cast) => ({ fromAccountId: (await newAccount(cast)).id, toAccountId: (await newAccount(cast)).id }),
  async release({ author, mark }) {
    const opening = { openingBalance: 1e6, openingDate: '2020-01-01' };
    return { fundId: (await author.call('Fund/Create', { name: `${mark}专项${++serial}号`, ...opening })).id };
  },
  capitalApply: application,
  expense: async () => ({}),
  agreement: async ({ author, mark }) => ({
    donorId: (await author.call('Donor/Create', { name: `${mark}捐赠方${++serial}号` })).id,
    instalments: [{ dueDate: '2020-01-01', money: 100 }],
    reports: [{ name: `${mark}报告`, dueDate: '2020-06-30' }],
  }),
  async settlement(cast) {
    const { author } = cast;
    const { projectId, items } = await application(cast);
    const { id } = await approved(cast, APPLY, { displayName: `${cast.mark}用款`, purpose: '活动', projectId, items });
    const [draft] = (await author.call(`${EXPENSE}/GetAll`, { partnerCapitalApplyId: id })).items;
    await author.call(`${EXPENSE}/Update`, { ...draft, payType: 'Cash' });
    await author.call(`${EXPENSE}/StartAudit`, { id: draft.id });
    await passAll(cast, EXPENSE, draft.id);
    await pay(cast, draft.id);
    return { partnerCapitalApplyId: id, details: items };
  },
  async refund(cast) {
    const { id } = await cost(cast);
    await pay(cast, id);
    return { expenseRecordId: id, items: [{ money: 10 }], date: `2020-02-${10 + (serial % 18)}` };
  },
  expenseChange: async (cast) => ({ recordId: (await cost(cast)).id }),
};

export const financeSamples = Object.fromEntries(
  Object.entries(SAMPLES).map(([name, sample]) => [
    name,
    async (foundation: any, reviewer: any) => sample(await withMoney(foundation, reviewer)),
  ]),
);
