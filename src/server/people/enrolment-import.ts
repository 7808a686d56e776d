import { and, isNull, or, sql } from 'drizzle-orm';
import type { ImportOptions, ImportReport } from '@/domain/files/imports';
import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment, enrolmentCalls, enrolmentSheet } from '@/domain/people/enrolment';
import { futureDates, neededGuardian, readIdentity } from '@/domain/people/person-rules';
import type { Values } from '@/domain/records/declaration';
import { readResidentId } from '@/domain/values/resident-id';
import type { Context, RecordType } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, stagedRoute, type Route, type Transact } from '@/server/platform/http/route';
import { asJob } from '@/server/platform/long-jobs/as-job';
import { holdsItsKeys } from '@/server/platform/records/references';
import { may } from '@/server/platform/records/scope';
import { forbidden, Refusal } from '@/server/platform/refusal';
import type { Sheet } from '@/server/platform/sheets/cells';
import { listRows, type Entry } from '@/server/platform/sheets/entries';
import { importSheets } from '@/server/platform/sheets/import';
import { pending, settle } from '@/server/platform/sheets/matching';
import { LOST_DIGITS } from '@/server/platform/sheets/read-cell';
import { readFile } from '@/server/platform/sheets/reader';
import { importJob, importRoutes } from '@/server/platform/sheets/routes';
import { records } from '@/server/platform/writing/records';
import { refuseUnlessLive } from '@/server/projects/projects';
import { beneficiaryType, isEnrollable, type BeneficiaryRow } from './beneficiaries';
import { alreadyIn, enrolAll } from './enrolments';
import { erasedAmong, needsNewConsent } from './erased';
import { countProbes, guessesIn, mayReadNumbers, TOO_MANY_PROBES } from './id-probes';
import { reachableProject } from './scope';
import { beneficiaries } from './tables';

// A school's list of children becomes their records and their enrolments in one project.

type Person = Partial<Values<typeof beneficiary>>;

const sheetType: RecordType = { ...beneficiaryType, record: enrolmentSheet };

/** A spreadsheet keeps 15 digits of a number, and a CSV saved from it may spell the rest as zeros. */
const endsInZeros = ({ values }: Entry): boolean =>
  typeof values.idCardNo === 'string' && /^\d{15}000$/.test(values.idCardNo);

/** One such number in eleven has a right check digit by chance, so one that is wrong casts doubt on them all. */
function catchLostDigits(entries: Entry[]): string[] {
  const suspects = pending(entries).filter(endsInZeros);
  const isDamaged =
    suspects.some(({ values }) => readResidentId(String(values.idCardNo)).error) ||
    entries.some(({ message }) => message.includes(`证件号${LOST_DIGITS}`));
  if (isDamaged) for (const entry of suspects) settle(entry, 'DataConvertFailed', `证件号${LOST_DIGITS}`);
  return isDamaged || suspects.length === 0
    ? []
    : [
        `${listRows(suspects.map(({ rowNo }) => rowNo))}的证件号以 000 结尾。表格软件会把存成数字的号码改成这样，请对照证件核对`,
      ];
}

function readPerson(entry: Entry, now: Date): void {
  const person: Person = entry.values;
  if (typeof person.nation === 'string' && !/族$|^其他$/.test(person.nation)) person.nation += '族';
  const { values, errors } = readIdentity(person);
  Object.assign(person, values);
  // The date attests that consent was given. By whom follows from the age, unless the list says.
  if (person.consentDate) person.consentBy ??= neededGuardian(person) ? person.guardianName : person.realName;
  const faults = [...errors, ...futureDates(beneficiary, person, ['birthDate', 'consentDate'], now)];
  if (/^\d{15}0{3,}$/.test(person.payeeBankAccount ?? ''))
    faults.push({ field: 'payeeBankAccount', message: `银行账号${LOST_DIGITS}` });
  if (faults.length > 0) settle(entry, 'ValidationError', faults.map(({ message }) => message).join('；'));
}

/** Someone with no papers is known by name, birth date and guardian. */
const keyOf = ({ idCardNo, realName, birthDate, guardianName }: Person): string =>
  idCardNo ?? JSON.stringify([realName, birthDate, guardianName]);

async function knownPeople(
  { tx, caller }: Context,
  people: Person[],
): Promise<Map<string, BeneficiaryRow & { isEnrollable: boolean }>> {
  const byNumber = isAnyOf(
    beneficiaries.idCardNo,
    people.flatMap(({ idCardNo }) => idCardNo ?? []),
  );
  const byName = and(
    isNull(beneficiaries.idCardNo),
    isAnyOf(
      beneficiaries.realName,
      people.flatMap(({ idCardNo, realName }) => (idCardNo ? [] : [realName])),
    ),
  );
  const rows = await tx
    .select({ person: beneficiaries, isEnrollable: sql<boolean>`${isEnrollable(caller)}` })
    .from(beneficiaries)
    .where(and(or(byNumber, byName), holdsItsKeys(beneficiaryType)));
  return new Map(
    rows.map((row) => [keyOf(row.person), { ...(row.person as BeneficiaryRow), isEnrollable: row.isEnrollable }]),
  );
}

/** Leaves `knownId` on each row whose person has a record already. That record is enrolled as it stands. */
async function matchPeople(context: Context, projectId: string, entries: Entry[]): Promise<string[]> {
  const rows = pending(entries);
  const known = await knownPeople(
    context,
    rows.map(({ values }) => values),
  );
  const enrolled = await alreadyIn(
    context,
    projectId,
    [...known.values()].map(({ id }) => id),
  );
  const firstRows = new Map<string, number>();
  for (const entry of rows) {
    const key = keyOf(entry.values);
    const [earlier, person] = [firstRows.get(key), known.get(key)];
    if (earlier === undefined) firstRows.set(key, entry.rowNo);
    if (earlier !== undefined)
      settle(
        entry,
        'Error',
        `与第 ${earlier} 行重复：${entry.values.idCardNo ? '证件号' : '姓名、出生日期和监护人都'}相同`,
      );
    else if (!person) continue;
    else if (!person.isEnrollable)
      settle(
        entry,
        'Error',
        context.caller.isStaff
          ? `已有档案 ${person.code}，但它没有通过审批，或不在您的范围内`
          : '这个人已有档案，贵机构不能使用。请联系基金会把他加入项目',
      );
    else if (person.realName !== entry.values.realName)
      settle(entry, 'Error', `证件号已用于 ${person.code}（${person.realName}），姓名不一致`);
    else if (enrolled.has(person.id)) settle(entry, 'Exist', `已在这个项目中（${person.code}）`);
    else entry.values.knownId = person.id;
  }
  const reused = rows.filter(({ values }) => values.knownId).map(({ rowNo }) => rowNo);
  return reused.length > 0 ? [`${listRows(reused)}已有档案，只把他们加入项目，不会用表格的内容改动档案`] : [];
}

/** A date that was filled in for the whole list is no new consent of theirs. */
async function refuseErased(context: Context, entries: Entry[]): Promise<void> {
  const strangers = pending(entries).filter(({ values }) => !values.knownId);
  const sinceFor = await erasedAmong(
    context,
    strangers.map(({ values }) => values),
  );
  for (const entry of strangers) {
    const person: Person = entry.values;
    const since = sinceFor(person);
    if (since && (entry.filledIn?.includes('consentDate') || (person.consentDate ?? '') < since))
      settle(entry, 'Error', `${needsNewConsent(since)}。请删去这一行，或在表格中写明新的同意日期`);
  }
}

export function importEnrolments(
  transact: Transact,
  sheets: Sheet[],
  { projectId, ...options }: ImportOptions & { projectId: string },
  seeNumbers?: (numbers: string[]) => void,
): Promise<ImportReport> {
  return importSheets(transact, sheetType, sheets, options, {
    async read(context, entries) {
      if (!may(context.caller, 'Create', beneficiary)) throw forbidden('导入名单会新建受益人，您没有这项权限');
      refuseUnlessLive(await reachableProject(context, projectId));
      const warnings = catchLostDigits(entries);
      for (const entry of pending(entries)) readPerson(entry, context.now);
      seeNumbers?.(pending(entries).flatMap(({ values }) => (values as Person).idCardNo ?? []));
      return warnings;
    },
    async match(context, entries) {
      const warnings = await matchPeople(context, projectId, entries);
      await refuseErased(context, entries);
      return warnings;
    },
    async write(context, entries) {
      const strangers = entries.map(({ values }) => values).filter(({ knownId }) => !knownId);
      const ids = await records(context, beneficiaryType).insertChecked(strangers, 'Import');
      for (const [index, values] of strangers.entries()) values.knownId = ids[index];
      const people = entries.map(({ values }) => ({ ...(values as BeneficiaryRow), id: String(values.knownId) }));
      return enrolAll(context, await reachableProject(context, projectId), people, 'Import');
    },
  });
}

export const enrolmentImportRoutes: Route[] = [
  ...importRoutes(sheetType),
  asJob(
    stagedRoute(enrolmentCalls.import, needs(permissionTo('Import', enrolment)), async (request) => {
      const { runtime, caller, input } = request;
      const { bytes, once } = await receiveFile(request);
      const sheets = await readFile(bytes);
      if (mayReadNumbers(caller)) return importEnrolments(once, sheets, input);
      // The limit is counted outside the transaction: one guess before it, and the rest once the list has been read.
      const left = await countProbes(runtime, caller);
      let further = 0;
      const report = await importEnrolments(once, sheets, input, (numbers) => {
        further = guessesIn(numbers) - 1;
        if (further > left) throw new Refusal(429, TOO_MANY_PROBES);
      });
      if (further > 0) await countProbes(runtime, caller, further);
      return report;
    }),
    importJob(enrolment),
  ),
];
