import { getDeskItems, urgencies, type DeskItem } from '@/domain/desk/calls';
import { checkLabels } from '@/domain/upkeep/checkup';
import { UPKEEP_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import type { Caller, RecordType, Runtime } from '../context';
import { checkUp } from '../doctor/checkup';
import { stagedRoute, type Route, type Work } from '../http/route';
import { draftWork, inboxWork } from './approval-work';

/** It opens transactions of its own, so it is no `Work`. */
async function findingsOf(runtime: Runtime, { permissions, tenantId }: Caller): Promise<DeskItem[]> {
  if (!permissions.has(UPKEEP_PERMISSION)) return [];
  const findings = (await checkUp(runtime, tenantId)).filter(({ level }) => level !== 'Good');
  const urgency = findings.some(({ level }) => level === 'Bad') ? 'Alarm' : 'Routine';
  const hint = findings.map(({ name }) => checkLabels[name]).join('、');
  return [{ kind: 'Checkup', title: '系统体检发现的问题', count: findings.length, url: UPKEEP_PATH, urgency, hint }];
}

export function deskRoute(ofAreas: Work[], types: RecordType[]): Route {
  const kinds = [...inboxWork, ...ofAreas, ...types.filter(({ record }) => record.approval).map(draftWork)];
  const rankOf = ({ urgency }: DeskItem): number => Object.keys(urgencies).indexOf(urgency);
  return stagedRoute(getDeskItems, 'signedIn', async ({ runtime, caller, transact }) => {
    const items = await transact(async (context) => {
      const found = [];
      for (const find of kinds) found.push(...(await find(context)));
      return found;
    });
    items.push(...(await findingsOf(runtime, caller)));
    return { items: items.filter(({ count }) => count > 0).toSorted((a, b) => rankOf(a) - rankOf(b)) };
  });
}
