import { mobile } from './people-samples';
import { approved } from './projects';

/** A registered volunteer's id. */
export async function newVolunteer({ admin, mark = '' }: any, more = {}): Promise<string> {
  const phoneNumber = mobile();
  const { id } = await admin.call('Volunteer/Create', { name: `${mark}义工${phoneNumber}`, phoneNumber, ...more });
  await admin.call('Volunteer/Audit', { id, action: 'Pass' });
  return id;
}

export const OUTING = { title: '图书分拣', startTime: '2026-05-01 09:00', endTime: '2026-05-01 12:30' };

export const activitySamples = {
  activity: async () => ({ points: 5 }),
  async activitySignUp(foundation: any, reviewer: any) {
    const title = `${foundation.mark ?? ''}活动`;
    const { id } = await approved({ author: foundation.admin, reviewers: [reviewer] }, 'Activity', {
      ...OUTING,
      title,
    });
    return { activityId: id, volunteerId: await newVolunteer(foundation), hours: 2.5 };
  },
  pointLog: async (foundation: any) => ({ volunteerId: await newVolunteer(foundation) }),
};
