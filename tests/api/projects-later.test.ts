import { afterAll, beforeEach, expect, test } from 'vitest';
import { file, PLATFORM } from '../support/foundation';
import { CHANGE, input, on, projectCast } from '../support/project-cast';
import { approved, newProject, passAll } from '../support/projects';
import { clock } from '../support/server';

on('2026-04-20');
beforeEach(() => on('2026-04-20'));
afterAll(() => void (clock.time = null));

test.each(['has left', 'has gone to a partner'])('no reminder goes to a manager who %s', async (fate) => {
  const { foundation, byStaff, staff, officer, unitId } = await projectCast();
  const projectId = await newProject(byStaff, 'Internal');
  const remind = () => officer.call('InternalMonthlySummarize/SendNotify', { projectId });
  expect(await remind()).toEqual({ recipientCount: 1 });
  const post = fate === 'has left' ? { isActive: false } : { roleNames: ['伙伴'], organizationUnitIds: [unitId] };
  await foundation.changeUser(staff, post);
  await expect(remind()).rejects.toThrow(/^409 .*负责人.*没有人会收到/);
});

test('a reminder to a suspended partner is not reported as sent', async () => {
  const { foundation, cast, officer, unitId } = await projectCast();
  const projectId = await newProject(cast);
  await foundation.admin.with(PLATFORM).call('OrganizationUnit/SetSuspended', { id: unitId, isSuspended: true });
  await expect(officer.call('ExternalMonthlySummarize/SendNotify', { projectId })).rejects.toThrow(
    /^409 .*没有人会收到/,
  );
});

test('a voided summary brings back no report that a change has dropped', async () => {
  const { cast, officer, secretary, partner, workspace } = await projectCast();
  const projectId = await newProject(cast);
  async function adding(dueDate: string) {
    const change = await file(partner, CHANGE, { sourceProjectId: projectId, displayName: '加一期', reason: '雨季' });
    const copy = await partner.call('ExternalProject/Get', { id: (await change.get()).targetExternalProjectId });
    await partner.call('ExternalProject/Update', {
      ...copy,
      phases: [...copy.phases, { stage: 'ProgressReport', dueDate }],
    });
    await change.submit();
    return change;
  }
  const first = await adding('2026-10-15');
  await first.decide(officer, 'Reject');
  await passAll(cast, CHANGE, (await adding('2026-09-15')).id);
  await first.submit();
  await passAll(cast, CHANGE, first.id);

  const [service, values] = input('summary', projectId);
  await secretary.call(`${service}/Void`, { id: (await approved(cast, service, values)).id, opinion: '交早了' });
  const due = (await workspace(projectId)).duties.filter(
    ({ kind, taskState }: any) => kind === 'ProgressReport' && taskState === 'None',
  );
  expect(due.map(({ dueDate }: any) => dueDate)).toEqual(['2026-07-15', '2026-10-15']);
});
