import { afterAll, expect, test } from 'vitest';
import { tendCalls } from '@/server/calls/upkeep';
import { jobRun } from '@/server/platform/jobs/job';
import { newVolunteer, OUTING } from '../support/activity-samples';
import { answersOf, callOf, publishedCall } from '../support/calls';
import { newFoundation, PLATFORM, submitted } from '../support/foundation';
import { on } from '../support/project-cast';
import { approved } from '../support/projects';
import { clock, runtime } from '../support/server';
import { tablesOfTenantHolding } from '../support/tables';

// What happens after a volunteer's name or number changes, and after one of a winner's two awards is dropped.

clock.time = new Date('2026-05-01T13:00:00+08:00');
afterAll(() => void (clock.time = null));
const foundation = await newFoundation();
const { admin } = foundation;
const officer = (await foundation.hire('officer', ['项目官员'])).with(PLATFORM);
const secretary = await foundation.hire('secretary', ['秘书长']);
const volunteerWith = (id: string) => admin.call('Volunteer/Get', { id });
const change = async (id: string, more: object) =>
  admin.call('Volunteer/Update', { ...(await volunteerWith(id)), ...more });

async function outing() {
  const { id } = await approved({ author: officer, reviewers: [secretary] }, 'Activity', { ...OUTING, points: 20 });
  return {
    enrol: (who: object) => officer.call('ActivityApply/Create', { activityId: id, status: 'CheckedIn', ...who }),
    finish: () => officer.call('Activity/ChangeStatus', { id, status: 'Finished' }, undefined, 'GET'),
  };
}

test("an erasure takes a volunteer's former name and number too", async () => {
  const volunteerId = await newVolunteer(foundation, { name: '欧阳晓明', phoneNumber: '13611110000' });
  const { enrol, finish } = await outing();
  await enrol({ volunteerId, remark: '电话13611110000' });
  await finish();
  await change(volunteerId, { name: '欧阳小明', phoneNumber: '13611110001' });
  expect(await admin.call('Volunteer/Erase', { id: volunteerId, name: '欧阳小明' })).toMatchObject({ remaining: [] });
  for (const word of ['欧阳晓明', '13611110000'])
    expect(await tablesOfTenantHolding(foundation.tenantId, word)).toEqual([]);
});

test('points are spent once, though the volunteer and the user no longer share a number', async () => {
  const { id: userId } = await foundation.hire('moved', ['员工'], { phoneNumber: '13622220000' });
  const volunteerId = await newVolunteer(foundation, { phoneNumber: '13622220000' });
  const { enrol, finish } = await outing();
  await enrol({ volunteerId });
  await finish();
  await change(volunteerId, { phoneNumber: '13622220001' });
  const redeem = (who: object) => officer.call('UserPointLog/Create', { ...who, points: -20, reason: '兑换' });
  await redeem({ volunteerId });
  await expect(redeem({ userId })).rejects.toThrow('积分不够：现有 0 分');
});

test('someone who is on a roster twice is credited once, whichever entry changes', async () => {
  const user = await foundation.hire('twice', ['员工']);
  const volunteerId = await newVolunteer(foundation, { phoneNumber: '13633330000' });
  const { enrol, finish } = await outing();
  await enrol({ userId: user.id });
  const twin = await enrol({ volunteerId, status: 'SignedUp' });
  await foundation.changeUser(user, { phoneNumber: '13633330000' });
  const earned = async () => [
    (await volunteerWith(volunteerId)).serviceHours,
    await officer.call('UserPointLog/GetBalance', { volunteerId }),
  ];
  for (const step of [
    finish,
    () => officer.call('ActivityApply/Update', { ...twin, status: 'CheckedIn' }),
    () => officer.call('ActivityApply/Delete', { id: twin.id }),
  ]) {
    await step();
    expect(await earned()).toEqual([3.5, 20]);
  }
});

test('a winner of two calls can still join after its first award is dropped, and is forgotten after both are', async () => {
  const [series, { creditCode }] = [await admin.call('ProjectSeries/Create', { title: '系列' }), answersOf()];
  async function win() {
    const call = await publishedCall(officer, callOf(series.id, { expertCount: 1, keepDays: 30 }));
    const guest = await call.apply('两中社', { creditCode });
    await call.screen('Accept', [guest.id]);
    const expert = await call.addExpert('钱');
    await call.startScoring();
    await expert.declare();
    await expert.score();
    await (await submitted(officer, 'CallDecision', call.decisionOf([guest.id, 1000]))).decide(secretary, 'Pass');
    const { intentionId: id } = (await guest.own()).application;
    return { guest, drop: () => secretary.call('ExternalProjectIntention/Void', { id, opinion: '放弃' }) };
  }
  const [first, second] = [await win(), await win()];
  const tend = () => tendCalls.run(jobRun(runtime, foundation.tenantId), null);
  await first.drop();
  on('2026-06-05');
  await tend();
  expect(await first.guest.own()).toMatchObject({ isToJoin: true });
  await second.drop();
  await tend();
  await expect(first.guest.own()).rejects.toThrow(/^40[14]/);
});
