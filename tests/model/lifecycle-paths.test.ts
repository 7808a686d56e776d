import { afterEach, expect, test } from 'vitest';
import { addDays } from '@/domain/values/dates';
import { chartGroups, charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import { RECEIPT_EVENTS } from '@/machines/receipt/machine';
import { actAs } from '@/server/platform/http/api';
import { beginJob, lockJob, move as moveJob } from '@/server/platform/long-jobs/store';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { OUTING } from '../support/activity-samples';
import { DONATION, file, gift, PLATFORM, submitted } from '../support/foundation';
import { applied, UNIT } from '../support/partners';
import { course } from '../support/people-samples';
import { CHANGE, input, on, projectCast } from '../support/project-cast';
import { approved, newProject, passAll } from '../support/projects';
import { clock, runtime } from '../support/server';
import { callPlayers } from './call-players';

const { foundation, officer, secretary, staff, partner, cast, dutyOf } = await projectCast();
const { admin } = foundation;
afterEach(() => void (clock.time = null));
let serial = 0;
const phone = () => String(19_900_050_000 + ++serial);

interface Played {
  /** `ahead` has the moves still to come, for a condition that must be arranged early. */
  send: (event: string, ahead?: string[]) => Promise<unknown>;
  state: () => Promise<string>;
}

const players: Record<string, () => Promise<Played>> = {
  ...callPlayers(officer, secretary, cast.projectSeriesId),
  async volunteer() {
    const record = await file(admin, 'Volunteer', { name: '志愿者', phoneNumber: phone() });
    return {
      send: (action) => record.send(admin, 'Audit', { action }),
      state: async () => (await record.get()).status,
    };
  },
  // Its events come from the server's own work, so they are sent to the store.
  async 'long-job'() {
    const caller = (await callerWithId(runtime, admin.id))!;
    const job = { requestKey: null, title: '导出', isExport: true, progress: null };
    const { id } = await actAs(runtime, caller, (context) => beginJob(context, job));
    return {
      send: (event) =>
        actAs(runtime, caller, async (context) => expect(await moveJob(context, id, event as any)).toBe(true)),
      state: () => actAs(runtime, caller, async (context) => (await lockJob(context, id))!.state),
    };
  },
  async training() {
    const startTime = new Date().toISOString();
    const { id: trainId } = await admin.call('Train/Create', course({ startTime }));
    const record = await file(admin, 'TrainRecord', { trainId, name: '学员', phone: phone() });
    async function mark(hasAttended: boolean) {
      const [{ error }] = (await admin.call('TrainRecord/SetAttendance', { ids: [record.id], hasAttended })).items;
      if (error) throw new Error(error);
    }
    return {
      send: (event) => (event === 'Cancel' ? record.send(admin, 'Cancel') : mark(event === 'Attend')),
      state: async () => (await record.get()).status,
    };
  },
  async receipt() {
    const record = await file(admin, DONATION, gift());
    return {
      send(event) {
        const [receiptStatus] = Object.entries(RECEIPT_EVENTS).find(([, own]) => own === event)!;
        return record.update({ receiptStatus, receiptNo: event === 'Issue' ? `R${++serial}` : null });
      },
      state: async () => (await record.get()).receiptStatus,
    };
  },
  async 'activity-place'() {
    clock.time = new Date('2026-05-01T09:30:00+08:00');
    const { id } = await approved({ author: officer, reviewers: [secretary] }, 'Activity', OUTING);
    const code = await officer.call('Activity/GetCheckInCode', { id });
    const entry = async () => (await officer.call('ActivityApply/GetAll', { activityId: id })).items[0];
    return {
      async send(event) {
        const status = { Uncheck: 'SignedUp', Strike: 'Cancelled' }[event];
        if (status) return officer.call('ActivityApply/Update', { ...(await entry()), status });
        return staff.call(`ActivityBoard/${event}`, event === 'CheckIn' ? { code } : { id }, undefined, 'POST');
      },
      state: async () => (await entry())?.status ?? 'Cancelled',
    };
  },
  async organisation() {
    let filed: Awaited<ReturnType<typeof applied>> | undefined;
    return {
      async send(event) {
        const isFirst = !filed;
        filed ??= await applied(foundation);
        const id = filed.application.organizationUnitId;
        if (event === 'Apply' && !isFirst) await filed.applicant.call(`${UNIT}/Reapply`, { introduction: '补充' });
        if (event === 'Refuse') await officer.call(`${UNIT}/RefuseApply`, { id, refuseReason: '不清晰' });
        if (event === 'Admit') for (const who of [officer, secretary]) await who.call(`${UNIT}/ApproveApply`, { id });
        if (event === 'Suspend' || event === 'Resume')
          await admin.with(PLATFORM).call(`${UNIT}/SetSuspended`, { id, isSuspended: event === 'Suspend' });
      },
      state: async () => (await officer.call(`${UNIT}/Get`, { id: filed!.application.organizationUnitId })).status,
    };
  },
  async duty() {
    on('2026-06-01');
    const projectId = await newProject(cast);
    const duty = () => dutyOf(projectId, '2026年11月总结');
    const [service, values] = input('recap', projectId, { date: '2026-11' });
    let report: Awaited<ReturnType<typeof file>>;
    async function endOn(endDate: string) {
      on('2026-06-01');
      const change = await file(partner, CHANGE, { sourceProjectId: projectId, displayName: '改期', reason: '调整' });
      const copy = await partner.call('ExternalProject/Get', { id: (await change.get()).targetExternalProjectId });
      await partner.call('ExternalProject/Update', { ...copy, endDate });
      await change.submit();
      await passAll(cast, CHANGE, change.id);
    }
    return {
      async send(event, ahead = []) {
        const { taskState, dueDate } = await duty();
        if (event === 'Waive' || event === 'Require') return endOn(event === 'Waive' ? '2026-10-31' : '2026-11-30');
        if (event === 'Meet') return passAll(cast, service, report.id);
        if (event === 'Free' && taskState !== 'Ongoing') return report.send(secretary, 'Void', { opinion: '重写' });
        if (event === 'Free') return report.send(partner, 'Withdraw').then(() => report.send(partner, 'Delete'));
        if (taskState === 'Ongoing') return report.decide(officer, 'Back').then(report.resubmit);
        // On the due day itself, or on the day after.
        on(addDays(dueDate, ahead.find((move) => move.includes('Meet'))?.includes('late') ? 1 : 0));
        report = await submitted(partner, service, values);
      },
      state: async () => (await duty()).taskState,
    };
  },
};

/** The lifecycles whose paths are played by another file. */
const ELSEWHERE = {
  approval: 'approval-paths.test.ts',
  project: 'project-paths.test.ts',
  'payment-run': 'money-paths.test.ts',
  payment: 'money-paths.test.ts',
  'receipt-batch': 'money-paths.test.ts',
  activity: 'api/activities.test.ts',
  content: 'e2e/players/content.ts',
  'expense-change': 'e2e/players/expense-change.ts',
};

test('every lifecycle has a player', () => {
  expect(Object.keys({ ...players, ...ELSEWHERE }).toSorted()).toEqual(Object.keys(chartGroups.记录).toSorted());
});

test.each(Object.keys(players))('the generated paths of %s hold through the API', async (name) => {
  for (const path of pathsOf(charts[name]!)) {
    const { send, state } = await players[name]!();
    const moves = path.map(({ move }) => String(move));
    for (const [index, { event, result }] of path.entries()) {
      await send(event!, moves.slice(index));
      expect(await state(), moves[index]).toBe(result);
    }
  }
});

test.each([
  ['volunteer', ['Leave'], '的状态是“待审核”，不能登记退出'],
  ['volunteer', ['Pass', 'Reject'], '不能不通过'],
  ['training', ['Attend', 'Cancel'], '的状态是“已参加”，不能取消报名'],
  ['training', ['Cancel', 'Attend'], '的状态是“已取消”，不能签到'],
  ['activity-place', ['CheckIn', 'Withdraw'], '不能取消报名'],
  ['organisation', ['Refuse', 'Resume'], '不能恢复合作'],
])('%s refuses the last of %j, and says why', async (name, events, reason) => {
  const { send } = await players[name]!();
  for (const event of events.slice(0, -1)) await send(event);
  await expect(send(events.at(-1)!)).rejects.toThrow(reason);
});

test("an approved gift's receipt can only be voided, and an applicant cannot be suspended", async () => {
  const record = await submitted(admin, DONATION, gift({ receiptNo: 'R0' }));
  await record.decide(secretary, 'Pass');
  for (const receiptStatus of ['Waived', 'NotIssued'])
    await expect(record.update({ receiptStatus })).rejects.toThrow(/^409 .*请先作废/);
  const { organizationUnitId: id } = (await applied(foundation)).application;
  await expect(admin.with(PLATFORM).call(`${UNIT}/SetSuspended`, { id, isSuspended: true })).rejects.toThrow(
    '不能暂停合作',
  );
});
