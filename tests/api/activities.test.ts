import { afterAll, beforeEach, expect, test } from 'vitest';
import { charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import { newVolunteer, OUTING } from '../support/activity-samples';
import type { Client } from '../support/client';
import { newFoundation, PLATFORM, submitted } from '../support/foundation';
import { png } from '../support/pictures';
import { approved } from '../support/projects';
import { mobile } from '../support/people-samples';
import { rowsOf } from '../support/samples';
import { clock } from '../support/server';

const foundation = await newFoundation();
const officer = (await foundation.hire('officer', ['项目官员'])).with(PLATFORM);
const secretary = await foundation.hire('secretary', ['秘书长']);
const staff = await foundation.hire('staff', ['员工'], { phoneNumber: '13600000001' });
const partner = await foundation.hire('partner', ['伙伴'], {
  organizationUnitIds: [await foundation.addPartnerUnit()],
});

const at = (time: string) => void (clock.time = new Date(`2026-05-01T${time}+08:00`));
beforeEach(() => at('09:30'));
afterAll(() => void (clock.time = null));

const open = async (more = {}): Promise<string> =>
  (await approved({ author: officer, reviewers: [secretary] }, 'Activity', { ...OUTING, ...more })).id;
const change = (id: string, status: string) => officer.call('Activity/ChangeStatus', { id, status }, undefined, 'GET');
const join = (who: Client, id: string) => who.call('ActivityBoard/SignUp', { id });
const checkIn = (who: Client, code: string) => who.call('ActivityBoard/CheckIn', { code }, undefined, 'POST');
const codeOf = (id: string) => officer.call('Activity/GetCheckInCode', { id });

test('nobody signs up before approval, and only the reviewer approves', async () => {
  const filed = await submitted(officer, 'Activity', OUTING);
  await expect(join(staff, filed.id)).rejects.toThrow(/^404/);
  await expect(officer.call('ActivityApply/Create', { activityId: filed.id, userId: staff.id })).rejects.toThrow(
    /^409 .*还没有通过审批/,
  );
  await expect(change(filed.id, 'Closed')).rejects.toThrow(/^409 .*还没有通过审批/);
  await expect(filed.send(officer, 'ApproveActivity')).rejects.toThrow(/^403/);
  expect(await filed.send(secretary, 'ApproveActivity')).toMatchObject({ isApproved: true, status: 'Open' });

  await join(staff, filed.id);
  await expect(join(partner, filed.id)).rejects.toThrow(/^404/);
  await expect(filed.send(secretary, 'Void', { opinion: '不办了' })).rejects.toThrow(/^409 .*取消活动/);
  await change(filed.id, 'Cancelled');
  expect((await staff.call('Notice/GetAll')).items[0].title).toBe('活动取消：图书分拣');
  expect((await filed.status()).seal.problem).toBeNull();
});

test('of two who reach for the last place one gets it, and withdrawing frees it', async () => {
  const id = await open({ capacity: 2, isOpenToPartners: true });
  await join(secretary, id);
  const people = [staff, partner];
  const outcomes = await Promise.all(people.map((who) => join(who, id).then(() => 'in', String)));
  expect(outcomes.toSorted()).toEqual(['Error: 409 “图书分拣”的 2 个名额已满', 'in']);
  const [winner, loser] = outcomes[0] === 'in' ? people : people.toReversed();
  const shrunk = { ...(await officer.call('Activity/Get', { id })), capacity: 1 };
  await expect(officer.call('Activity/Update', shrunk)).rejects.toThrow(/^400 已有 2 人报名/);

  await winner!.call('ActivityBoard/Withdraw', { id });
  await join(loser!, id);
  await expect(join(winner!, id)).rejects.toThrow(/名额已满/);
  expect((await loser!.call('ActivityBoard/GetAll')).items).toContainEqual(
    expect.objectContaining({ id, placesLeft: 0, myStatus: 'SignedUp' }),
  );
});

test('the code checks in only on the day, and cannot be made from the id', async () => {
  const id = await open();
  const code = await codeOf(id);
  expect(code).toMatch(/^[\w-]{32}$/);
  expect(String((await officer.download('Activity/GetQr', { id })).subarray(1, 4))).toBe('PNG');
  await expect(staff.download('Activity/GetQr', { id })).rejects.toThrow(/^403/);
  await expect(checkIn(staff, code.slice(0, 22) + (await codeOf(await open())).slice(22))).rejects.toThrow(
    /^404 这个签到码无效/,
  );
  at('06:59');
  await expect(checkIn(staff, code)).rejects.toThrow(/^409 .*前 2 小时/);
  await expect(change(id, 'Finished')).rejects.toThrow(/^409 活动还没有开始/);
  at('12:31');
  await expect(checkIn(staff, code)).rejects.toThrow(/^409 .*补签/);
});

test("hours and points reach the volunteer's record once, and follow a corrected roster", async () => {
  const [own, walkIn, absent] = [
    await newVolunteer(foundation, { phoneNumber: '13600000001' }),
    await newVolunteer(foundation),
    await newVolunteer(foundation),
  ];
  const id = await open({ points: 20 });
  const code = await codeOf(id);
  await Promise.all([checkIn(staff, code), checkIn(staff, code)]);
  const enrol = (volunteerId: string, more = {}) =>
    officer.call('ActivityApply/Create', { activityId: id, volunteerId, ...more });
  await expect(enrol(own)).rejects.toThrow(/^409 .*已经在名单上/);
  await expect(enrol(walkIn, { hours: 25 })).rejects.toThrow(/^400 .*24 小时/);
  const [short, late] = [await enrol(walkIn, { status: 'CheckedIn', hours: 1 }), await enrol(absent)];
  const standing = () =>
    Promise.all(
      [own, walkIn, absent].map(async (volunteerId) => {
        const { serviceHours } = await foundation.admin.call('Volunteer/Get', { id: volunteerId });
        return `${serviceHours}h ${await officer.call('UserPointLog/GetBalance', { volunteerId })}`;
      }),
    );
  expect(await standing()).toEqual(['0h 0', '0h 0', '0h 0']);

  at('12:40');
  await change(id, 'Finished');
  await expect(change(id, 'Finished')).rejects.toThrow(/^409/);
  expect(await standing()).toEqual(['3.5h 20', '1h 20', '0h 0']);
  expect(await staff.call('ActivityBoard/GetMyPoints')).toMatchObject({
    balance: 20,
    items: [{ reason: '参加“图书分拣”' }],
  });

  await officer.call('ActivityApply/Update', { ...late, status: 'CheckedIn' });
  await officer.call('ActivityApply/Update', { ...short, hours: 2 });
  expect(await standing()).toEqual(['3.5h 20', '2h 20', '3.5h 20']);
  await officer.call('ActivityApply/Delete', { id: short.id });
  expect(await standing()).toEqual(['3.5h 20', '0h 0', '3.5h 20']);

  const [earned] = (await officer.call('UserPointLog/GetAll', { volunteerId: own })).items;
  await expect(officer.call('UserPointLog/Update', { ...earned, points: 99 })).rejects.toThrow(/^409 这笔积分来自活动/);
  const spend = (points: number) => officer.call('UserPointLog/Create', { userId: staff.id, points, reason: '兑换' });
  const own500 = { userId: officer.id, points: 500, reason: '奖励' };
  await expect(officer.call('UserPointLog/Create', own500)).rejects.toThrow(/^403 不能给自己/);
  await spend(-15);
  await expect(spend(-6)).rejects.toThrow('409 积分不够：现有 5 分，不能再减 6 分');
});

const { admin, visitor } = foundation;
const hoursOf = async (id: string) => (await admin.with(PLATFORM).call('Volunteer/Get', { id })).serviceHours;

test('whoever checked in gets their hours once, whenever and wherever they are registered', async () => {
  const phones = [mobile(), mobile(), mobile()];
  const register = async (phoneNumber: string) =>
    (await admin.call('Volunteer/Create', { name: '义工', phoneNumber })).id;
  const review = (id: string, action = 'Pass') => admin.call('Volunteer/Audit', { id, action });
  await foundation.changeUser(partner, { phoneNumber: phones[0] });
  const people = [
    partner,
    await foundation.hire('early', ['员工'], { phoneNumber: phones[1] }),
    await foundation.hire('late', ['员工'], { phoneNumber: phones[2] }),
  ];
  const ofPartner = await newVolunteer(foundation, { phoneNumber: phones[0] });
  const id = await open({ isOpenToPartners: true, points: 5 });
  for (const who of people) await checkIn(who, await codeOf(id));
  const meanwhile = await newVolunteer(foundation, { phoneNumber: phones[1] });
  await expect(officer.call('ActivityApply/Create', { activityId: id, volunteerId: meanwhile })).rejects.toThrow(
    /^409 .*已经在名单上/,
  );
  at('13:00');
  await change(id, 'Finished');
  const afterwards = await register(phones[2]!);
  await review(afterwards);
  expect(await Promise.all([ofPartner, meanwhile, afterwards].map(hoursOf))).toEqual([3.5, 3.5, 3.5]);
  expect(await officer.call('UserPointLog/GetBalance', { volunteerId: afterwards })).toBe(5);
  const [header, ...rows] = rowsOf(await officer.download('ActivityApply/Export', { activityId: id }));
  expect(rows.map((row) => row[header!.indexOf('时长（小时）')])).toEqual([3.5, 3.5, 3.5]);

  await review(meanwhile, 'Leave');
  const [entry] = (await officer.call('ActivityApply/GetAll', { volunteerId: meanwhile })).items;
  await officer.call('ActivityApply/Update', { ...entry, hours: 2 });
  expect(await hoursOf(meanwhile)).toBe(2);
});

test('an activity that is finished early counts until then, and an organiser gives themselves nothing', async () => {
  const [id, volunteerId] = [await open({ endTime: '2026-05-30 17:00' }), await newVolunteer(foundation)];
  const enrol = (person: object) =>
    officer.call('ActivityApply/Create', { activityId: id, status: 'CheckedIn', ...person });
  await enrol({ volunteerId });
  await expect(enrol({ userId: officer.id })).rejects.toThrow(/^403 不能给自己/);
  await checkIn(officer, await codeOf(id));
  const [own] = (await officer.call('ActivityApply/GetAll', { activityId: id, userId: officer.id })).items;
  await expect(officer.call('ActivityApply/Update', { ...own, hours: 20 })).rejects.toThrow(/^403 不能给自己/);
  const phoneNumber = mobile();
  const keen = await foundation.hire('keen', ['项目官员'], { phoneNumber });
  const renumbered = {
    ...(await keen.call('Volunteer/Create', { name: '测keen', phoneNumber })),
    phoneNumber: mobile(),
  };
  await expect(keen.call('Volunteer/Update', renumbered)).rejects.toThrow(/^403 不能修改自己/);
  at('11:00');
  await change(id, 'Finished');
  expect(await hoursOf(volunteerId)).toBe(2);
});

test('an approved activity moves to another day, but grows no longer', async () => {
  const id = await open();
  await join(staff, id);
  const move = (endTime: string) => officer.call('Activity/Reschedule', { id, startTime: '2026-05-08 09:00', endTime });
  await expect(move('2026-05-08 18:00')).rejects.toThrow(/^400 .*3.5 小时更长/);
  const past = { id, startTime: '2025-01-06 09:00', endTime: '2025-01-06 10:00' };
  await expect(officer.call('Activity/Reschedule', past)).rejects.toThrow(/^400 .*已经过去/);
  await expect(move('2026-05-07 12:00')).rejects.toThrow(/^400/);
  expect(await move('2026-05-08 12:30')).toMatchObject({ startTime: '2026-05-08T09:00:00+08:00', isApproved: true });
  expect((await staff.call('Notice/GetAll')).items[0].title).toBe('活动改期：图书分拣');
  expect((await officer.call('Activity/GetStatus', { audit: id })).seal.problem).toBeNull();
});

test('a volunteer with no account joins, checks in and fetches a certificate from each issuer', async () => {
  const shareCode = new URL(await partner.call('Volunteer/GetShareLink')).hash.slice(1);
  const person = { name: '路小满', phoneNumber: mobile() };
  const { passLink } = await visitor.call('Volunteer/SignUp', { ...person, shareCode, hasConsented: true });
  const pass = new URL(passLink).hash.slice(1);
  const [id, inside] = [await open({ isOpenToPartners: true }), await open()];
  const ask = (action: string, more = {}) => visitor.call(`VolunteerPass/${action}`, { pass, ...more });
  expect(await ask('Open')).toMatchObject({ status: 'Pending', offers: [] });
  await expect(ask('SignUp', { id })).rejects.toThrow(/^409 在册的/);
  const [{ id: volunteerId }] = (await partner.call('Volunteer/GetAll', { name: person.name })).items;
  await partner.call('Volunteer/Audit', { id: volunteerId, action: 'Pass' });
  await expect(ask('SignUp', { id: inside })).rejects.toThrow(/^404/);
  await ask('SignUp', { id });
  expect((await ask('Open')).offers).toContainEqual(expect.objectContaining({ id, myStatus: 'SignedUp' }));

  const here = { tenantId: foundation.tenantId, code: await codeOf(id), ...person };
  const arrive = (more = {}) => visitor.call('VolunteerPass/CheckIn', { ...here, ...more }, undefined, 'POST');
  await expect(arrive({ name: '别人' })).rejects.toThrow(/^404 没有这个姓名/);
  await expect(arrive({ tenantId: 1 })).rejects.toThrow(/^404 这个签到码无效/);
  await arrive();
  at('13:00');
  await change(id, 'Finished');
  await partner.call('Volunteer/AddShift', { id: volunteerId, date: '2026-04-01', hours: 1, content: '辅导' });
  const { items } = await visitor.call('Volunteer/OpenCertificates', { pass });
  const issuers = await Promise.all(
    [partner, admin].map(
      async (who) => (await who.call('Session/GetCurrentLoginInformations')).organizationUnit.displayName,
    ),
  );
  expect(items).toMatchObject([
    { issuer: issuers[0], hours: 1 },
    { issuer: issuers[1], hours: 3.5 },
  ]);

  await partner.call('Volunteer/ReplacePassLink', { id: volunteerId });
  await expect(ask('Open')).rejects.toThrow(/^404 .*已停用/);
  const fresh = new URL(await partner.call('Volunteer/ReplaceShareLink')).hash.slice(1);
  await expect(visitor.call('Volunteer/OpenSignUpForm', { shareCode })).rejects.toThrow(/^404 .*已停用/);
  await visitor.call('Volunteer/OpenSignUpForm', { shareCode: fresh });
});

test('the generated paths of the machine hold on the server', async () => {
  const MOVES: Record<string, string> = { Close: 'Closed', Reopen: 'Open', Finish: 'Finished', Cancel: 'Cancelled' };
  for (const path of pathsOf(charts.activity!)) {
    const id = await open();
    const code = await codeOf(id);
    await join(secretary, id);
    const others: Record<string, () => Promise<unknown>> = {
      SignUp: () => join(staff, id),
      Withdraw: () => staff.call('ActivityBoard/Withdraw', { id }),
      CheckIn: () => checkIn(secretary, code),
      Enrol: async () =>
        officer.call('ActivityApply/Create', { activityId: id, volunteerId: await newVolunteer(foundation) }),
    };
    for (const { event = '', result } of path) {
      await (others[event]?.() ?? change(id, MOVES[event]!));
      expect((await officer.call('Activity/Get', { id })).status).toBe(result);
      const refusal = await join(officer, id).then(() => officer.call('ActivityBoard/Withdraw', { id }), String);
      expect(refusal ?? 'taken').toMatch(result === 'Open' ? 'taken' : /409 .*不能报名/);
    }
  }
});

test('a client gets the service points, and uploads a file that only its sender can open', async () => {
  const store = { name: '驿站', address: '示例路 1 号' };
  await expect(officer.call('Store/Create', { ...store, location: '31.32,120.62' })).rejects.toThrow(/^400 坐标应写成/);
  await officer.call('Store/Create', { ...store, location: '１２０.６２， 31.32' });
  expect((await partner.call('Client/GetStores', { keyword: 'yz' })).items).toMatchObject([
    { ...store, longitude: 120.62, latitude: 31.32 },
  ]);

  const picture = await png();
  const [file] = (await partner.upload('Client/Upload', { 'a.png': picture }, { id: 2 })).items;
  expect(Buffer.from(await (await partner.send(file.url, {}, undefined, 'GET')).arrayBuffer())).toEqual(picture);
  await expect(staff.download('Attachment/Download', { id: file.id })).rejects.toThrow(/^40[34]/);
});
