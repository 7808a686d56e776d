import { and, eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary, beneficiaryCalls, type BeneficiaryField } from '@/domain/people/beneficiary';
import { enrolment } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { ERASED_NAME, type ErasureReply } from '@/domain/records/erasure';
import { defaultOf } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { needs, type Eraser, type Route } from '@/server/platform/http/route';
import { eraseCopies } from '@/server/platform/privacy/erase';
import { erasureRoute, finishErasure } from '@/server/platform/privacy/finish';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange } from '@/server/platform/records/history';
import { findRow } from '@/server/platform/records/read';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { storedFields } from '@/server/platform/schema/record-table';
import { importReports } from '@/server/platform/schema/sheets';
import { beneficiaryType, copyName, type BeneficiaryRow } from './beneficiaries';
import { keepCovered } from './code-names';
import { eraseElsewhere } from './erase-elsewhere';
import { markErased } from './erased';
import { beneficiaries, enrolments, serviceRecords } from './tables';

const KEPT: BeneficiaryField[] = ['beneficiaryType', 'erasedDate'];

/** Dates, amounts, kinds and counts stay on these, so that totals do. Their free text may describe the person. */
const DEPENDANTS = [
  { record: enrolment, table: enrolments, blanks: { reason: null, remark: null } },
  { record: serviceRecord, table: serviceRecords, blanks: { content: null, remark: null } },
] as const;

async function eraseOwnRecords(context: Context, person: BeneficiaryRow): Promise<void> {
  const { tx, now } = context;
  const names = { name: person.realName ?? '', newName: ERASED_NAME };
  const personal = storedFields(beneficiary).filter(([name]) => !KEPT.some((kept) => kept === name));
  await derivedRows(context, beneficiaries).supersede(eq(beneficiaries.id, person.id), {
    ...Object.fromEntries(personal.map(([name, field]) => [name, defaultOf(field, now)])),
    realName: ERASED_NAME,
    idType: 'None',
    erasedDate: chinaDate(now),
  });
  await eraseCopies(context, {
    record: beneficiary,
    ids: [person.id],
    fields: personal.map(([name]) => name),
    ...names,
  });
  await copyName(context, person.id, ERASED_NAME);

  for (const { record, table, blanks } of DEPENDANTS) {
    const ids = await derivedRows<Declaration>(context, table).supersede(eq(table.beneficiaryId, person.id), blanks);
    await eraseCopies(context, { record, ids, fields: Object.keys(blanks), ...names });
    await announceChange(context, record, 'dataUpdated', person);
  }
  // They hold rows of spreadsheets, encrypted whole, so there is no telling which name the person.
  await tx.delete(importReports).where(eq(importReports.hostType, hostTypeOf(enrolment)));
}

/** A reviewer cannot judge a blank record, and one in a batch that is sent back could never be submitted again. */
async function refuseIfUnderReview({ tx }: Context, person: BeneficiaryRow): Promise<void> {
  const codes = person.auditStatus === 'Pending' ? [person.code] : [];
  for (const { table } of DEPENDANTS) {
    const rows = await tx
      .select({ code: table.code })
      .from(table)
      .where(and(eq(table.beneficiaryId, person.id), eq(table.auditStatus, 'Pending')));
    codes.push(...rows.map(({ code }) => code));
  }
  if (codes.length > 0) throw conflict(`${codes.slice(0, 5).join('、')} 还在审批中，请先办结或撤回，再抹除`);
}

async function erase(
  context: Context,
  person: BeneficiaryRow,
  { waitsForPayments = false } = {},
): Promise<ErasureReply> {
  await keepCovered(context, person.id);
  const names = await eraseElsewhere(context, person, waitsForPayments);
  await markErased(context, person);
  await eraseOwnRecords(context, person);
  return finishErasure(context, beneficiary, person, names);
}

export const beneficiaryEraser: Eraser = { table: beneficiaries, erase };

export const eraseRoute: Route = erasureRoute(
  beneficiaryCalls.erase,
  needs(permissionTo('Erase', beneficiary)),
  async (context, { id, code }) => {
    const person = await findRow(context, beneficiaryType, id, true);
    if (!context.caller.isStaff) throw forbidden('抹除由基金会办理，请把当事人的要求转告基金会');
    if (person.beneficiaryType === 'School') throw conflict('学校不是个人，不能抹除');
    if (person.erasedDate) throw conflict(`个人信息已于 ${person.erasedDate} 抹除`);
    if (code.toUpperCase() !== person.code) throw invalidField('code', '编号不符。请输入这位受益人的编号以确认');
    await refuseIfUnderReview(context, person);
    return erase(context, person, { waitsForPayments: true });
  },
);
