import type { ImportOptions, ImportReport } from '@/domain/files/imports';
import { permissionTo } from '@/domain/identity/permissions';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment, enrolmentCalls, enrolmentSheet } from '@/domain/people/enrolment';
import { futureDates, neededGuardian, readIdentity } from '@/domain/people/person-rules';
import type { Values } from '@/domain/records/declaration';
import { readResidentId } from '@/domain/values/resident-id';
import type { Context, RecordType } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, stagedRoute, type Route, type Transact } from '@/server/platform/http/route';
import { asJob } from '@/server/platform/long-jobs/as-job';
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
import { beneficiaryType, type BeneficiaryRow } from './beneficiaries';
import { matchPeople } from './enrolment-matching';
import { enrolAll } from './enrolments';
import { erasedAmong, needsNewConsent } from './erased';
import { countProbes, guessesIn, mayReadNumbers, TOO_MANY_PROBES } from './id-probes';
import { reachableProject } from './scope';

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
