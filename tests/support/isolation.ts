import { expect } from 'vitest';
import type { Declaration } from '@/domain/records/declaration';
import { recordTypes } from '@/server/app/areas';
import { OPEN_TO_AUDITORS } from '@/server/app/open-to-auditors';
import { PLATFORM, type Foundation } from './foundation';
import { attempt, placeholderFor, type Operation } from './operations';
import { rowsOfTenant } from './tenant-rows';

// How the isolation suite marks the insiders' records, and what an auditor may get of them.

export const MARK = '机密';
export const standardTypes = recordTypes.filter(({ record }) => !record.withoutStandardCalls);

/** Says which type a text belongs to, or that it is a draft which no colleague may read. */
export const markOf = (record: Declaration, isPrivate = false) =>
  `${MARK}${standardTypes.findIndex((type) => type.record === record)}${isPrivate ? '稿' : '类'}`;

/** An auditor must be refused whatever is not opened to them, read only their years, and change nothing. */
export async function faultsOfAuditor(home: Foundation, operations: Operation[]) {
  const owner = home.admin.with(PLATFORM);
  const auditor = (await home.hire('examiner', ['审计师'])).with(PLATFORM);
  const terms = { firm: '示例事务所', userId: auditor.id, fromYear: 2019, toYear: 2019, endDate: '2199-12-31' };
  const engaged = await owner.call('AuditEngagement/Create', terms);
  const opened = operations.filter(({ path }) => OPEN_TO_AUDITORS.some((call) => call.path === path));
  const before = new Set(await rowsOfTenant(home.tenantId));
  const faults: string[] = [];
  for (const operation of operations.filter((one) => !one.isOpen && !opened.includes(one))) {
    const { status } = await attempt(auditor, operation, {});
    if (status !== 403) faults.push(`${operation.path}: ${status}`);
  }
  const { items } = await owner.call('Books/GetVouchers', { year: 2020, maxResultCount: 1000 });
  /** All that they get by asking for 2020, where the insiders' money is. */
  async function readYear() {
    let all = '';
    for (const operation of opened.filter(({ needsPermission }) => needsPermission)) {
      const plain = operation.required.map((name) => [name, placeholderFor(name, operation.params[name])]);
      const ids = operation.required.includes('id') ? items.map(({ id }: any) => id) : [undefined];
      for (const id of operation.required.includes('fileId') ? ids.slice(0, 1) : ids) {
        const input = { ...Object.fromEntries(plain), year: 2020, seed: '1', size: 1, id, fileId: id };
        const { status, text } = await attempt(auditor, operation, input);
        if (status >= 500) faults.push(`${operation.path}: ${status}`);
        all += text;
      }
    }
    return all;
  }
  expect(await readYear()).not.toContain(MARK);
  const after = await rowsOfTenant(home.tenantId);
  expect([after.length, after.filter((row) => !before.has(row))]).toEqual([before.size, []]);

  await owner.call('AuditEngagement/Update', { ...engaged, toYear: 2020 });
  const read = await readYear();
  const personal = standardTypes.filter(({ record }) => record.holdsPersonalData || /payroll/i.test(record.name));
  const secrets = [
    ...standardTypes.map(({ record }) => markOf(record, true)),
    ...personal.map(({ record }) => markOf(record)),
  ];
  expect(read).toContain(`${MARK}捐赠人`);
  return [...faults, ...secrets.filter((secret) => read.includes(secret))];
}
