import type { Client } from './client';
import { newFoundation, PLATFORM } from './foundation';

/** A foundation that hires on demand, and what tests of approvals ask of its runs and people. */
export async function reviewingCast() {
  const foundation = await newFoundation();
  const { admin } = foundation;
  let serial = 0;
  const noticesOf = async (who: Client): Promise<any[]> =>
    (await who.call('Notice/GetAll', { maxResultCount: 100 })).items;
  return {
    foundation,
    admin,
    noticesOf,
    hire: (roles: string[] = [], more = {}) => foundation.hire(`U${++serial}`, roles, more),
    holders: async (record: any) =>
      (await record.status(admin.with(PLATFORM))).run.openTasks.map(({ userId }: any) => userId),
    titlesOf: async (who: Client) => (await noticesOf(who)).map(({ title }) => title.split('：')[0]).toReversed(),
  };
}
