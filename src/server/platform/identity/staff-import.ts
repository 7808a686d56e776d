import { not, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { MOST_STAFF, staffSheet } from '@/domain/identity/staff-sheet';
import { user } from '@/domain/identity/user';
import { callsOf } from '@/domain/records/calls';
import type { Values } from '@/domain/records/declaration';
import { readField } from '@/domain/records/read-field';
import { splitName } from '@/domain/values/names';
import { foldWidth } from '@/domain/values/reading';
import { departmentType } from '../approval/departments';
import { recordType, type Context } from '../context';
import { only } from '../database/rows';
import { receiveFile } from '../files/uploads';
import { needs, stagedRoute, type Route } from '../http/route';
import { may } from '../records/scope';
import { forbidden, invalidField, Refusal } from '../refusal';
import { departments } from '../schema/approval';
import { roles, users } from '../schema/identity';
import { HEADER_SEARCH_ROWS, textOf, type Sheet } from '../sheets/cells';
import { listRows, type Entry } from '../sheets/entries';
import { headingOf } from '../sheets/headings';
import { importSheets, type ImportSteps } from '../sheets/import';
import { isGuest } from '../tenancy/members';
import { pending, settle } from '../sheets/matching';
import { PLACEHOLDER } from '../sheets/read-cell';
import { readFile } from '../sheets/reader';
import { importRoutes } from '../sheets/routes';
import { records } from '../writing/records';
import { userType } from './users';

// A staff list becomes users. Each row is created as the form creates one, so no rule is written twice.

type Staff = Values<typeof staffSheet>;
type Named<Key> = { key: Key; names: string[] }[];

const DEFAULT_ROLE = '员工';
const IS_HERE = /^(在职|在岗|在用|正式|试用期?|实习|兼职|全职|正常|启用|是|true|yes|1)$/i;
const hasLeft = (standing: unknown): boolean =>
  typeof standing === 'string' && !IS_HERE.test(foldWidth(standing)) && !PLACEHOLDER.test(standing);

const plain = (text: string | null): string => foldWidth(text ?? '').toLowerCase();

const called = <Key>(known: Named<Key>, word: string): Key[] =>
  known.filter(({ names }) => names.some((name) => plain(name) === plain(word))).map(({ key }) => key);

/** The names in a cell. One that is known is never split, though it holds a separator. */
function wordsIn(cell: unknown, known: Named<unknown>, separators = [/[,，;；|\n]/, /[、/／+]/, /\s/]): string[] {
  const [text, [separator, ...finer]] = [typeof cell === 'string' ? cell.trim() : '', separators];
  if (!text || PLACEHOLDER.test(text)) return [];
  if (!separator || called(known, text).length > 0) return [text];
  const words = text.split(separator).flatMap((part) => wordsIn(part, known, finer));
  // Spaces part only names that are all known: a new name may have some.
  return finer.length > 0 || words.every((word) => called(known, word).length > 0) ? words : [text];
}

const keysIn = <Key>(cell: unknown, known: Named<Key>, label: string): Key[] => [
  ...new Set(
    wordsIn(cell, known).flatMap((word) => {
      const found = called(known, word);
      if (found.length === 0) throw new Refusal(404, `没有“${word}”这个${label}`);
      if (found.length > 1) throw new Refusal(404, `有几个${label}都叫“${word}”。请把这一格留空，导入后再选`);
      return found;
    }),
  ),
];

const knownDepartments = async ({ tx }: Context): Promise<Named<string>> =>
  (await tx.select().from(departments)).map(({ id, displayName }) => ({ key: id, names: [displayName] }));

const knownRoles = async ({ tx }: Context): Promise<Named<string>> =>
  (await tx.select().from(roles)).map(({ name, displayName }) => ({ key: name, names: [displayName, name] }));

const sheetType = recordType(staffSheet, users, {
  async namedInImport(context, rows) {
    const known = await knownDepartments(context);
    const named = rows.filter(({ standing }) => !hasLeft(standing));
    const words = named.flatMap((row) => wordsIn(row.departments, known));
    return [...new Map(words.map((word) => [plain(word), word])).values()]
      .filter(
        (name) => called(known, name).length === 0 && !readField(departmentType.record.fields.displayName, name).error,
      )
      .map((name) => ({ type: departmentType, name, input: { displayName: name } }));
  },
});

/** Fills in what a row leaves to be understood, so that the preview shows it. */
function completeRow(entry: Entry): void {
  const row = entry.values as Staff;
  for (const name of ['userName', 'emailAddress', 'departments', 'roles'] as const)
    if (PLACEHOLDER.test(row[name] ?? '')) row[name] = null;
  row.userName ??= row.phoneNumber ?? row.emailAddress;
  row.roles ??= DEFAULT_ROLE;
  if (hasLeft(row.standing))
    settle(entry, 'Error', `状态是“${row.standing}”，只导入在职的同事。在职的请写“在职”或留空`);
  else if (!row.userName) settle(entry, 'ValidationError', '账号、手机和邮箱至少要填一项，用作登录的账号');
}

/** Someone who has an account is left as they are. Returns warnings. */
async function markKnown({ tx }: Context, entries: Entry[]): Promise<string[]> {
  const stored = await tx
    .select()
    .from(users)
    .where(not(isGuest(users.id)));
  const namesakes: number[] = [];
  for (const entry of pending(entries)) {
    const row = entry.values as Staff;
    const { surname, name } = splitName(row.fullName);
    const alike = stored.filter(({ fullName }) => fullName === surname + name);
    const same = alike.find((one) =>
      (['userName', 'emailAddress', 'phoneNumber'] as const).some(
        (key) => row[key] && plain(row[key]) === plain(one[key]),
      ),
    );
    if (same) settle(entry, 'Exist', `已有账号 ${same.userName}，没有改动`);
    else if (alike.length > 0) namesakes.push(entry.rowNo);
  }
  return namesakes.length > 0 ? [`${listRows(namesakes)}与已有的用户同名，将另建账号。请确认不是同一个人`] : [];
}

type Typed = Record<'surname' | 'name' | 'userName' | 'emailAddress', string | null>;

/** As a request's values are read. */
function readAsForm(typed: Typed): Typed {
  const entries = Object.entries(typed).map(([name, text]) => {
    const { value, error } = readField(user.fields[name as keyof Typed], text);
    if (error !== undefined) throw invalidField(name, error);
    return [name, value];
  });
  return Object.fromEntries(entries) as Typed;
}

async function creatorFor(context: Context): Promise<(entry: Entry) => Promise<number>> {
  const [allRoles, allDepartments] = [await knownRoles(context), await knownDepartments(context)];
  return async ({ values }) => {
    const { fullName, userName, emailAddress, ...row } = values as Staff;
    const input = {
      ...readAsForm({ ...splitName(fullName), userName, emailAddress }),
      phoneNumber: row.phoneNumber,
      roleNames: keysIn(row.roles, allRoles, '角色'),
      departmentIds: keysIn(row.departments, allDepartments, '部门'),
    };
    return only(await records(context, userType).createMany([input], 'Import'));
  };
}

/** Creates the users and takes them back, to learn which rows would be refused. */
async function tryRows(context: Context, entries: Entry[]): Promise<void> {
  const { tx } = context;
  const create = await creatorFor(context);
  await tx.execute(sql`savepoint all_staff`);
  for (const entry of pending(entries)) {
    await tx.execute(sql`savepoint one_row`);
    try {
      await create(entry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 403) throw forbidden(`第 ${entry.rowNo} 行：${error.details}`);
      settle(entry, error.status === 404 ? 'NotFound' : 'ValidationError', error.details);
      await tx.execute(sql`rollback to savepoint one_row`);
    }
    await tx.execute(sql`release savepoint one_row`);
  }
  await tx.execute(sql`rollback to savepoint all_staff`);
}

const stepsWith = (warnings: string[]): ImportSteps => ({
  async read({ caller }, entries) {
    if (!may(caller, 'Create', user)) throw forbidden('导入会新建用户，您没有这项权限');
    if (entries.length > MOST_STAFF) throw invalidField('file', `一次最多导入 ${MOST_STAFF} 人，请拆成几个文件`);
    for (const entry of pending(entries)) completeRow(entry);
    return warnings;
  },
  async match(context, entries) {
    const found = await markKnown(context, entries);
    await tryRows(context, entries);
    return found;
  },
  async write(context, entries) {
    const [create, ids] = [await creatorFor(context), [] as number[]];
    for (const entry of entries) ids.push(await create(entry));
    return ids;
  },
});

/** Empties each column of passwords, which a preview would show and the failed rows keep. Returns warnings. */
function dropPasswords(sheets: Sheet[]): string[] {
  let hasAny = false;
  for (const { rows } of sheets)
    for (const [index, header] of rows.slice(0, HEADER_SEARCH_ROWS).entries())
      for (const [column, cell] of header.entries()) {
        if (!/^(.{0,2}(密码|口令)|password)$/.test(headingOf(textOf(cell)))) continue;
        hasAny = true;
        for (const row of rows.slice(index + 1)) if (column < row.length) row[column] = null;
      }
  return hasAny ? ['表格里的密码不会导入。导入后请邀请同事自己设置'] : [];
}

export const staffImportRoutes: Route[] = [
  ...importRoutes(sheetType),
  stagedRoute(callsOf(staffSheet).import, needs(permissionTo('Import', user)), async (request) => {
    const { bytes, once } = await receiveFile(request);
    const sheets = await readFile(bytes);
    return importSheets(once, sheetType, sheets, request.input, stepsWith(dropPasswords(sheets)));
  }),
];
