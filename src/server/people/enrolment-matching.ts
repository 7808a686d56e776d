import { and, or, sql } from 'drizzle-orm';
import type { beneficiary } from '@/domain/people/beneficiary';
import type { Values } from '@/domain/records/declaration';
import { groupBy } from '@/domain/values/group-by';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { holdsItsKeys } from '@/server/platform/records/references';
import { listRows, type Entry } from '@/server/platform/sheets/entries';
import { pending, settle } from '@/server/platform/sheets/matching';
import { beneficiaryType, isEnrollable, type BeneficiaryRow } from './beneficiaries';
import { alreadyIn } from './enrolments';
import { beneficiaries } from './tables';

// Who on a list has a record already. Two numbers tell two people apart. Where either has none, the name, the birth
// date and the guardian must do, since a child may get papers between one list and the next.

type Person = Partial<Values<typeof beneficiary>>;
type Known = Pick<BeneficiaryRow, 'id' | 'code' | 'idCardNo' | 'realName' | 'birthDate' | 'guardianName'> & {
  isEnrollable: boolean;
};

const likenessOf = ({ realName, birthDate }: Person): string => JSON.stringify([realName, birthDate]);
const mayBeOne = (a: Person, b: Person): boolean => !a.idCardNo || !b.idCardNo;

function failRepeats(entries: Entry[]): void {
  const firstRows = new Map<string, number>();
  for (const entry of entries) {
    const person: Person = entry.values;
    const { idCardNo, guardianName } = person;
    const alike = (kind: string): string => JSON.stringify([kind, likenessOf(person), guardianName]);
    const byNumber = idCardNo ? firstRows.get(idCardNo) : undefined;
    const earlier = byNumber ?? firstRows.get(alike(idCardNo ? 'no papers' : 'anyone'));
    if (earlier)
      settle(entry, 'Error', `与第 ${earlier} 行重复：${byNumber ? '证件号' : '姓名、出生日期和监护人都'}相同`);
    else for (const key of [idCardNo ?? alike('no papers'), alike('anyone')]) firstRows.set(key, entry.rowNo);
  }
}

/** Those with no papers first. */
function recordsLike({ tx, caller }: Context, people: Person[]): Promise<Known[]> {
  const { id, code, idCardNo, realName, birthDate, guardianName } = beneficiaries;
  const numbers = people.flatMap((person) => person.idCardNo ?? []);
  const names = people.map((person) => person.realName);
  return tx
    .select({
      id,
      code,
      idCardNo,
      realName,
      birthDate,
      guardianName,
      isEnrollable: sql<boolean>`${isEnrollable(caller)}`,
    })
    .from(beneficiaries)
    .where(and(or(isAnyOf(idCardNo, numbers), isAnyOf(realName, names)), holdsItsKeys(beneficiaryType)))
    .orderBy(sql`${idCardNo} is not null`, id);
}

/** Each record answers for one row. `doubts` has the rows that differ from a spare record in their guardian alone. */
function pairUp(entries: Entry[], known: Known[]): Record<'pairs' | 'doubts', Map<Entry, Known>> {
  const [pairs, doubts, taken] = [new Map<Entry, Known>(), new Map<Entry, Known>(), new Set<Known>()];
  const [byNumber, byLikeness] = [groupBy(known, ({ idCardNo }) => idCardNo), groupBy(known, likenessOf)];
  const spareFor = (person: Person): Known[] =>
    byLikeness.get(likenessOf(person))?.filter((one) => !taken.has(one) && mayBeOne(one, person)) ?? [];
  const rounds: [Map<Entry, Known>, (person: Person) => Known | undefined][] = [
    [pairs, ({ idCardNo }) => (idCardNo ? byNumber.get(idCardNo)?.[0] : undefined)],
    [pairs, (person) => spareFor(person).find(({ guardianName }) => guardianName === (person.guardianName ?? null))],
    [doubts, (person) => spareFor(person).find((one) => one.isEnrollable)],
  ];
  for (const [found, find] of rounds)
    for (const entry of entries.filter((one) => !pairs.has(one))) {
      const record = find(entry.values);
      if (!record) continue;
      found.set(entry, record);
      taken.add(record);
    }
  return { pairs, doubts };
}

/** Leaves `knownId` on each row whose person has a record already. That record is enrolled as it stands. */
export async function matchPeople(context: Context, projectId: string, entries: Entry[]): Promise<string[]> {
  failRepeats(pending(entries));
  const rows = pending(entries);
  const known = await recordsLike(
    context,
    rows.map(({ values }) => values),
  );
  const { pairs, doubts } = pairUp(rows, known);
  const enrolled = await alreadyIn(
    context,
    projectId,
    Array.from(pairs.values(), ({ id }) => id),
  );
  for (const [entry, { code }] of doubts)
    settle(
      entry,
      'Error',
      `已有同名、同一天出生的人（${code}），只是监护人不同。是同一个人的，请把表格或档案里的监护人改成一样；不是的，请单独新建`,
    );
  for (const [entry, person] of pairs) {
    if (!person.isEnrollable)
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
