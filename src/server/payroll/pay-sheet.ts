import { desc, eq } from 'drizzle-orm';
import type { TableOptions } from '@/domain/files/tables';
import { permissionTo } from '@/domain/identity/permissions';
import { importPaySheet, paySheet, type PayReport } from '@/domain/payroll/pay-sheet';
import { payroll } from '@/domain/payroll/payroll';
import { formatFen, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { decidedCorrections, replacementsIn } from '@/server/finance/runs/corrected';
import { loadPeople, type Person } from '@/server/platform/approval/people';
import type { Context } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, stagedRoute, type Route } from '@/server/platform/http/route';
import { LOST_DIGITS } from '@/server/platform/sheets/read-cell';
import { readFile } from '@/server/platform/sheets/reader';
import {
  readTable,
  refuseIfEmpty,
  reportOf,
  type Problem,
  type Table,
  type TableRow,
} from '@/server/platform/sheets/table';
import { records } from '@/server/platform/writing/records';
import { refuseIfRequisitioned, requireMonth } from './months';
import { monthProblems } from './pay-sheet-month';
import { payrollType } from './payrolls';
import { payrolls } from './tables';

type Given = TableRow<typeof paySheet>['values'];

const plain = (name: string): string => foldWidth(name).replace(/\s/g, '');
/** Sheets write what is taken off with either sign. */
const sum = (...amounts: (number | null | undefined)[]): number =>
  amounts.reduce<number>((all, fen) => all + Math.abs(fen ?? 0), 0);

/** A leaver may still be owed a last month's pay, so they count where nobody else has the name. */
function personNamed(staff: Person[], name: string): Person | string {
  const alike = staff.filter(({ fullName }) => plain(fullName) === plain(name));
  const [found, rival] = alike.some(({ isActive }) => isActive) ? alike.filter(({ isActive }) => isActive) : alike;
  if (rival) return `有几位同事都叫“${name}”。请删掉这一行，导入后逐个登记`;
  return found ?? (name ? `没有叫“${name}”的同事，请先在“用户”里添加` : '姓名不能为空');
}

const deductionsIn = ({ tax, insurance, pension, medical, unemployment, housing, other }: Given): number[] =>
  [tax, insurance, pension, medical, unemployment, housing, other].map((fen) => fen ?? 0);

const EMPLOYERS_PARTS = [
  'employersPension',
  'employersMedical',
  'employersUnemployment',
  'employersInjury',
  'employersMaternity',
] as const;

/** Undefined where the sheet has no column for it. */
function employersPartOf(given: Given): number | null | undefined {
  const { employersInsurance, employersHousing } = given;
  const parts = EMPLOYERS_PARTS.map((name) => given[name]);
  if ([employersInsurance, employersHousing, ...parts].every((fen) => fen === undefined)) return undefined;
  return sum(employersInsurance ?? sum(...parts), employersHousing) || null;
}

function cardProblem(account: string): string | undefined {
  if (account.includes('*')) return '工资卡号被遮住了。请填写完整的卡号，或留空以沿用上次的';
  return /^\d{15}0{3,}$/.test(account) ? `工资卡号${LOST_DIGITS}` : undefined;
}

/** Where the sheet takes some deductions off with no sign, one that has a sign may be money given back. */
function payOf(given: Given, hasUnsigned: boolean) {
  const unfit = cardProblem(given.account ?? '');
  if (unfit) return unfit;
  if (hasUnsigned && typeof given.net !== 'number' && deductionsIn(given).some((fen) => fen < 0))
    return '扣款有正有负，又没有实发，看不出负数是扣还是退。退还的请并入应发';
  const { gross, tax, insurance, pension, medical, unemployment, housing, other, deductions, net } = given;
  const [taxMoney, ownInsuranceMoney] = [sum(tax), sum(insurance ?? sum(pension, medical, unemployment), housing)];
  const [grossMoney, itemised, total] = [gross ?? 0, taxMoney + ownInsuranceMoney + sum(other), sum(deductions)];
  // 扣款 may be the total, one more part, or taken off before the gross pay. Only the net pay tells.
  if (typeof net !== 'number' && total > 0 && total !== itemised)
    return `扣款是 ${formatFen(total)}，读到的各项相加却是 ${formatFen(itemised)}。请加上实发一列，以便核对`;
  const deductionMoney = total > itemised && net === grossMoney - total ? total : itemised;
  if (grossMoney <= 0 || deductionMoney > grossMoney) return '应发须大于零，且不能少于扣款';
  if (typeof net === 'number' && net !== grossMoney - deductionMoney)
    return `应发减去读到的扣款 ${formatFen(deductionMoney)} 是 ${formatFen(grossMoney - deductionMoney)}，实发却是 ${formatFen(net)}。请看看有没有漏掉一列扣款`;
  return {
    grossMoney,
    deductionMoney: deductionMoney || null,
    taxMoney: taxMoney || null,
    ownInsuranceMoney: ownInsuranceMoney || null,
  };
}

async function storePay(
  context: Context,
  table: Table<typeof paySheet>,
  month: string,
  options: TableOptions,
): Promise<PayReport> {
  const { tx, runtime, tenantId } = context;
  await refuseIfRequisitioned(context, month);
  const staff = [...(await loadPeople(context)).values()].filter(({ isStaff }) => isStaff);
  const stored = await tx.select().from(payrolls).where(eq(payrolls.month, month));
  const latest = await tx
    .selectDistinctOn([payrolls.userId])
    .from(payrolls)
    .orderBy(payrolls.userId, desc(payrolls.month));
  const [problems, rowOf]: [Problem[], Map<number, number>] = [
    [...monthProblems(table, month), ...table.problems],
    new Map(),
  ];
  const corrections = replacementsIn(await decidedCorrections(context));
  const corrected = (account: string): string | null =>
    corrections.reduce<string | null>(
      (card, { previous, payee }) => (card === previous.account ? payee.account : card),
      runtime.vault.encryptField(tenantId, account),
    );
  const warnings = [...table.told.warnings];
  if (table.rows.some(({ values }) => typeof values.net !== 'number'))
    warnings.push('没有实发的行无法核对。没有认出的扣款列不会扣除，请核对实发的合计');
  const hasUnsigned = table.rows.some(({ values }) => deductionsIn(values).some((fen) => fen > 0));
  const rows = table.rows.flatMap(({ rowNo, values }) => {
    const [person, pay] = [personNamed(staff, values.name ?? ''), payOf(values, hasUnsigned)];
    if (typeof person === 'string' || typeof pay === 'string' || rowOf.has(person.id)) {
      const message =
        typeof person === 'string'
          ? person
          : typeof pay === 'string'
            ? pay
            : `与第 ${rowOf.get(person.id)} 行是同一个人`;
      problems.push({ rowNo, message });
      return [];
    }
    rowOf.set(person.id, rowNo);
    const before = stored.find(({ userId }) => userId === person.id);
    // What the sheet has no column for stays as it was, and a card as it last was.
    const card = before ?? latest.find(({ userId }) => userId === person.id);
    const known = card?.payeeBankAccount && runtime.vault.decrypt(card.payeeBankAccount);
    // A sheet is copied from the last month's, so it may still hold a card that has since been corrected.
    const isStale =
      known && values.account && values.account !== known && corrected(values.account) === card.payeeBankAccount;
    if (isStale)
      warnings.push(
        `第 ${rowNo} 行的卡号没有付成过，已经更正，仍用尾号 ${known.slice(-4)} 的。确要改回，请导入后修改这条工资`,
      );
    const given = isStale ? undefined : values;
    const account = given?.account ?? known ?? null;
    const employersPart = employersPartOf(values);
    const input = {
      ...pay,
      socialSecurityMoney: employersPart === undefined ? (before?.socialSecurityMoney ?? null) : employersPart,
      payeeBankName: given?.bankName ?? (known && known !== account ? null : card?.payeeBankName) ?? null,
      payeeBankAccount: account,
    };
    const asStored = { ...input, payeeBankAccount: account && runtime.vault.encryptField(tenantId, account) };
    const isSame =
      before && Object.entries(asStored).every(([name, value]) => before[name as keyof typeof asStored] === value);
    return [{ input: { ...input, month, userId: person.id }, before, isSame }];
  });
  const nameOf = ({ userId }: { userId: number | null }): string =>
    staff.find(({ id }) => id === userId)?.fullName ?? '';
  const changed = rows.flatMap(({ before, isSame }) => (before && !isSame ? [nameOf(before)] : []));
  const unlisted = problems.length > 0 ? [] : stored.filter(({ userId }) => !rowOf.has(userId)).map(nameOf);
  if (changed.length > 0) warnings.push(`${changed.join('、')}这个月已有工资，会改成表里的数`);
  if (unlisted.length > 0)
    warnings.push(`${unlisted.join('、')}不在表里，这个月已登记的工资保持不变。不发的请另行删除`);
  const report = reportOf({ ...table.told, warnings }, problems, options);
  const writer = records(context, payrollType);
  for (const { input, before, isSame } of options.preview ? [] : rows)
    if (!isSame) await (before ? writer.update(before.id, input) : writer.create(input));
  if (!options.preview) await table.remember(context);
  const total = (name: 'grossMoney' | 'deductionMoney' | 'taxMoney' | 'ownInsuranceMoney'): number =>
    sum(...rows.map(({ input }) => input[name]));
  return {
    ...report,
    imported: !options.preview,
    newCount: rows.filter(({ before }) => !before).length,
    changedCount: rows.filter(({ before, isSame }) => before && !isSame).length,
    existCount: rows.filter(({ isSame }) => isSame).length,
    grossMoney: toYuan(total('grossMoney')),
    taxMoney: toYuan(total('taxMoney')),
    insuranceMoney: toYuan(total('ownInsuranceMoney')),
    netMoney: toYuan(total('grossMoney') - total('deductionMoney')),
  };
}

export const paySheetRoute: Route = stagedRoute(
  importPaySheet,
  needs(permissionTo('Import', payroll)),
  async (request) => {
    const { input, transact } = request;
    const { bytes, once } = await receiveFile(request);
    const month = requireMonth(input.month ?? undefined);
    const table = await readTable(transact, paySheet, await readFile(bytes), { ...input, kind: 'pay sheet' });
    refuseIfEmpty(table);
    return once((context) => storePay(context, table, month, input));
  },
);
