import { afterEach, describe, expect, test } from 'vitest';
import { Client } from '../support/client';
import { course, mobile } from '../support/people-samples';
import { projectCast } from '../support/project-cast';
import { rowsOf } from '../support/samples';
import { clock, url } from '../support/server';

const { foundation, unitId, officer, staff, partner, rival } = await projectCast();
const visitor = new Client(url);
afterEach(() => void (clock.time = null));

describe('volunteers', () => {
  const codeOf = async (who: Client) => new URL(await who.call('Volunteer/GetShareLink')).hash.slice(1);

  test('one signs up through the QR code, is reviewed by that organisation alone, and gathers hours', async () => {
    const image = await partner.download('OrganizationUnit/GetVolunteerApplyShareCodeImage', { Id: unitId });
    expect(image.subarray(1, 4).toString()).toBe('PNG');
    await expect(rival.download('OrganizationUnit/GetVolunteerApplyShareCodeImage', { Id: unitId })).rejects.toThrow(
      /^404/,
    );
    const shareCode = await codeOf(partner);
    expect(await visitor.call('Volunteer/OpenSignUpForm', { shareCode })).toEqual({ organizationName: '甲社工' });
    const form = { shareCode, name: '顾清和', phoneNumber: mobile(), hasConsented: true, status: 'Approved' };
    await expect(visitor.call('Volunteer/SignUp', { ...form, hasConsented: false })).rejects.toThrow(/^400 .*同意/);
    await visitor.call('Volunteer/SignUp', form);
    await expect(visitor.call('Volunteer/SignUp', form)).rejects.toThrow(/^409 .*已经报过名/);

    const { items } = await partner.call('Volunteer/GetAll');
    expect(items).toMatchObject([{ name: '顾清和', status: 'Pending', organizationUnitId: unitId }]);
    const [{ id }] = items;
    const shift = { id, date: '2020-05-01', hours: 2.5, content: '辅导' };
    await expect(partner.call('Volunteer/AddShift', shift)).rejects.toThrow(/^409 .*在册/);
    await expect(rival.call('Volunteer/Audit', { id, action: 'Pass' })).rejects.toThrow(/^404/);
    await expect(staff.call('Volunteer/Audit', { id, action: 'Pass' })).rejects.toThrow(/^403/);
    await partner.call('Volunteer/Audit', { id, action: 'Pass' });
    await expect(partner.call('Volunteer/Audit', { id, action: 'Reject' })).rejects.toThrow(/^409/);

    await partner.call('Volunteer/AddShift', shift);
    await partner.call('Volunteer/AddShift', { ...shift, hours: 0.1 });
    await expect(partner.call('Volunteer/AddShift', { ...shift, hours: 22 })).rejects.toThrow(/^400 .*已记录 2.6 小时/);
    await foundation.changeUser(partner, { phoneNumber: form.phoneNumber });
    expect(await partner.call('Volunteer/GetCurrentUserVolunteerStatus')).toEqual({
      id,
      status: 'Approved',
      serviceHours: 2.6,
    });
    await expect(partner.call('Volunteer/AddShift', shift)).rejects.toThrow(/^403 不能给自己/);
    const [first] = (await partner.call('Volunteer/GetShifts', { id })).items;
    await partner.call('Volunteer/DeleteShift', { id, shiftId: first.id });
    expect((await partner.call('Volunteer/Get', { id })).serviceHours).toBe(0.1);
  });

  test('a code that was altered opens no form', async () => {
    const [tenant, unit, signature] = (await codeOf(partner)).split('.');
    for (const shareCode of ['', '字', `${tenant}.${Number(unit) + 1}.${signature}`])
      await expect(visitor.call('Volunteer/OpenSignUpForm', { shareCode })).rejects.toThrow(/^404 .*无效/);
  });
});

describe('trainings', () => {
  const join = (who: Client, trainId: string, phone = mobile()) =>
    who.call('TrainRecord/Create', { trainId, name: '学员', phone });

  test('of two people who take the last place at once, one gets it, and a cancellation frees it', async () => {
    for (let round = 0; round < 5; round++) {
      const { id } = await officer.call('Train/Create', course({ capacity: 2 }));
      const first = await join(staff, id);
      const outcomes = await Promise.allSettled([join(partner, id), join(rival, id)]);
      expect(outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason.message] : []))).toEqual([
        '409 这场培训名额已满',
      ]);
      expect((await partner.call('Train/Get', { id })).signUpCount).toBe(2);
      await staff.call('TrainRecord/Cancel', { id: first.id });
      await join(staff, id, first.phone);
    }
  });

  test('a number signs up once, before the deadline, and capacity stays above the sign-ups', async () => {
    const made = await officer.call('Train/Create', course({ signUpDeadline: '2099-04-20 18:00' }));
    const { phone } = await join(partner, made.id);
    await expect(join(rival, made.id, phone)).rejects.toThrow(/^409 .*已经报名/);
    clock.time = new Date('2099-04-20T18:00:01+08:00');
    await expect(join(rival, made.id)).rejects.toThrow(/^409 .*报名已截止/);
    await join(officer, made.id);
    await expect(officer.call('Train/Update', { ...made, capacity: 1 })).rejects.toThrow(/^400 .*已有 2 人/);
  });

  test('organisers take attendance on the day, and export it', async () => {
    const { id: trainId } = await officer.call('Train/Create', course());
    const { id } = await join(partner, trainId);
    const mark = async () => (await officer.call('TrainRecord/SetAttendance', { ids: [id] })).items[0].error;
    expect(await mark()).toMatch(/还没有开始/);
    clock.time = new Date('2099-05-01T08:00:00+08:00');
    await expect(partner.call('TrainRecord/SetAttendance', { ids: [id] })).rejects.toThrow(/^403/);
    expect(await mark()).toBeNull();
    await expect(partner.call('TrainRecord/Cancel', { id })).rejects.toThrow(/^409/);
    expect(await partner.call('TrainRecord/GetDetailByPortal', { trainId })).toMatchObject({
      record: { id, status: 'Finished' },
    });
    expect((await rival.call('TrainRecord/GetDetailByPortal', { trainId })).record).toBeNull();
    const [, row] = rowsOf(await officer.download('TrainRecord/Export', { trainId }));
    expect(row).toEqual(expect.arrayContaining(['学员', '甲社工', '已参加']));
  });
});
