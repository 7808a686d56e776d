import { desc, eq } from 'drizzle-orm';
import type { TableOptions } from '@/domain/files/tables';
import { permissionTo } from '@/domain/identity/permissions';
import { importPaySheet, paySheet, type PayReport } from '@/domain/payroll/pay-sheet';
import { payroll } from '@/domain/payroll/payroll';
import { formatFen, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { confirmedCorrections } from '@/server/finance/runs/corrected';
import { loadPeople, type Person } from '@/server/platform/approval/people';
import type { Context } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, stagedRoute, type Route } from '@/server/platform/http/route';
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

function payOf(given: Given) {
  const { gross, tax, insurance, pension, medical, unemployment, housing, other, net } = given;
  const [taxMoney, ownInsuranceMoney] = [sum(tax), sum(insurance ?? sum(pension, medical, unemployment), housing)];
  const [grossMoney, deductionMoney] = [gross ?? 0, taxMoney + ownInsuranceMoney + sum(other)];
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
  const [problems, rowOf]: [Problem[], Map<number, number>] = [[...table.problems], new Map()];
  const replaced = new Set((await confirmedCorrections(context)).map(({ previousBankAccount }) => previousBankAccount));
  const warnings = [...table.told.warnings];
  const rows = table.rows.flatMap(({ rowNo, values }) => {
    const [person, pay] = [personNamed(staff, values.name ?? ''), payOf(values)];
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
      known && values.account && values.account !== known && replaced.has(runtime.vault.encryptField(tenantId, values.account));
    if (isStale) warnings.push(`第 ${rowNo} 行的卡号没有付成过，已经更正，仍用尾号 ${known.slice(-4)} 的。确要改回，请导入后修改这条工资`);
    const given = isStale ? undefined : values;
    const account = given?.account ?? known ?? null;
    const input = {
      ...pay,
      socialSecurityMoney:
        sum(values.employersInsurance, values.employersHousing) || (before?.socialSecurityMoney ?? null),
      payeeBankName: given?.bankName ?? (known && known !== account ? null : card?.payeeBankName) ?? null,
      payeeBankAccount: account,
    };
    const asStored = { ...input, payeeBankAccount: account && runtime.vault.encryptField(tenantId, account) };
    const isSame =
      before && Object.entries(asStored).every(([name, value]) => before[name as keyof typeof asStored] === value);
    return [{ input: { ...input, month, userId: person.id }, before, isSame }];
  });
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
