import { and, eq, ne } from 'drizzle-orm';
import { bankChange } from '@/domain/organisations/bank-change';
import { phaseAccepts } from '@/machines/approval/decide';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { followAccountChange } from '@/server/platform/identity/payee-hook';
import { handOff } from '@/server/platform/notices/hand-off';
import { conflict, invalidField } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { bankChanges } from './tables';
import { ADMITTED, findUnit, inClear, unitType } from './units';

type Request = Row<typeof bankChange>;

async function admit(context: Context, { id, organizationUnitId }: Request): Promise<Partial<Request>> {
  const unit = await findUnit(context, organizationUnitId ?? 0, true);
  if (unit.organizationType !== 'Partner' || !ADMITTED.includes(unit.status))
    throw invalidField('organizationUnitId', '只有已经加入的伙伴机构需要申请变更账户');
  const [open] = await context.tx
    .select()
    .from(bankChanges)
    .where(
      and(eq(bankChanges.organizationUnitId, unit.id), eq(bankChanges.auditStatus, 'Pending'), ne(bankChanges.id, id)),
    );
  if (open) throw conflict(`这家机构的账户变更 ${open.code} 还在审批中，请等它结束`);
  // Another change may have been approved while this one was a draft.
  return {
    previousName: unit.payeeName,
    previousBankName: unit.payeeBankName,
    previousBankAccount: unit.payeeBankAccount,
  };
}

export const bankChangeType = recordType(bankChange, bankChanges, {
  // Reviewers see the account that would be replaced.
  async resolve(context, input, before) {
    const { caller } = context;
    const unitId = (input.organizationUnitId ??
      before?.organizationUnitId ??
      (caller.isStaff ? null : caller.unit.id)) as number | null;
    if (unitId === null || (before && !phaseAccepts(before.auditPhase, 'Update'))) return input;
    const unit = await findUnit(context, unitId);
    return {
      ...input,
      organizationUnitId: unitId,
      previousName: unit.payeeName,
      previousBankName: unit.payeeBankName,
      previousBankAccount: inClear(context, unit.payeeBankAccount),
    };
  },
  warn: async (context, { organizationUnitId, payeeName }) => {
    const [unit] = await context.tx
      .select()
      .from(organizationUnits)
      .where(eq(organizationUnits.id, organizationUnitId ?? 0));
    return unit && payeeName !== unit.displayName ? [`新的户名与机构名称“${unit.displayName}”不同，请核实`] : [];
  },
  async admit(context, rows) {
    const fresh: Partial<Request>[] = [];
    for (const row of rows) fresh.push(await admit(context, row));
    return fresh;
  },
  async applyEffect(context, rows) {
    for (const { code, organizationUnitId, payeeName, payeeBankName, payeeBankAccount } of rows) {
      await records(context, unitType, 'effect').update(organizationUnitId ?? 0, {
        payeeName,
        payeeBankName,
        payeeBankAccount: inClear(context, payeeBankAccount),
      });
      await followAccountChange(context, { unitId: organizationUnitId ?? 0, code });
    }
  },
  // The whole partner hears of it, so that one member cannot divert its money unseen.
  async handOn(context, { rows, phase, applicantId }) {
    for (const row of phase === 'Approved' ? rows : [])
      await handOff(context, 'Concerned', {
        record: bankChange,
        row,
        to: { partnerId: row.organizationUnitId, except: [applicantId] },
        values: { cause: '已经生效，此后的拨款付到新的账户。如有疑问，请马上联系基金会' },
      });
  },
  undoEffect() {
    throw conflict('账户已经变更，不能作废。要改回去，请再申请一次变更');
  },
});
