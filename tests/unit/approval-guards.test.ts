import { expect, test } from 'vitest';
import { decide, possibleCommands } from '@/machines/approval/decide';
import { NO_RUN } from '@/machines/approval/steps';

// The guards that no generated path can meet, because the server stops the attempt before the machine is asked.

const run = { ...NO_RUN, applicantId: 1, authorIds: [1], visit: 2 };
const withoutRights = { userId: 1, canSubmit: false, canEdit: false, canDelete: false, canOversee: false };

test('an applicant who has lost the permissions is offered neither Update nor Delete', () => {
  expect(possibleCommands({ phase: 'Returned', run }, withoutRights)).toEqual(['Continue', 'Withdraw']);
  expect(possibleCommands({ phase: 'Rejected', run }, withoutRights)).toEqual([]);
});

test('a deadline of an earlier visit reminds nobody', () => {
  const position = {
    phase: 'Reviewing' as const,
    run: { ...run, openTasks: [{ no: 1, userId: 2, eligible: true, isExtra: false }] },
  };
  expect(decide(position, { type: 'Deadline', visit: 2 })).toMatchObject({ phase: 'Reviewing', effects: ['remind'] });
  expect(decide(position, { type: 'Deadline', visit: 1 }).objection?.kind).toBe('stale');
});

test('直达 does not let an empty route through', () => {
  const event = { type: 'Continue' as const, by: withoutRights, route: [], keyFieldsChanged: false };
  expect(decide({ phase: 'Returned', run: { ...run, allowResume: true } }, event).objection?.kind).toBe('rule');
});
