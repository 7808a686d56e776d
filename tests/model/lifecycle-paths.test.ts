import { expect, test } from 'vitest';
import { charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import { RECEIPT_EVENTS } from '@/machines/receipt/machine';
import { DONATION, file, gift, newFoundation, PLATFORM, submitted } from '../support/foundation';
import { applied, UNIT } from '../support/partners';
import { course } from '../support/people-samples';

const foundation = await newFoundation();
const { admin } = foundation;
const secretary = await foundation.hire('secretary', ['秘书长']);
let serial = 0;
const phone = () => String(19_900_050_000 + ++serial);

interface Played {
  send: (event: string) => Promise<unknown>;
  state: () => Promise<string>;
}

const players: Record<string, () => Promise<Played>> = {
  async volunteer() {
    const record = await file(admin, 'Volunteer', { name: '志愿者', phoneNumber: phone() });
    return {
      send: (action) => record.send(admin, 'Audit', { action }),
      state: async () => (await record.get()).status,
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
};

test.each(Object.keys(players))('the generated paths of %s hold through the API', async (name) => {
  for (const path of pathsOf(charts[name]!)) {
    const { send, state } = await players[name]!();
    for (const { action, result } of path) {
      await send(action.split(' ')[0]!);
      expect(await state(), action).toBe(result);
    }
  }
});

test.each([
  ['volunteer', ['Leave'], '的状态是“待审核”，不能登记退出'],
  ['volunteer', ['Pass', 'Reject'], '不能不通过'],
  ['training', ['Attend', 'Cancel'], '的状态是“已参加”，不能取消报名'],
  ['training', ['Cancel', 'Attend'], '的状态是“已取消”，不能签到'],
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
