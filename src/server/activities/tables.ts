import { uniqueIndex } from 'drizzle-orm/pg-core';
import { activity } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import { signUp } from '@/domain/activities/sign-up';
import { store } from '@/domain/activities/store';
import '@/server/people/tables';
import { indexKeywords, recordTable } from '@/server/platform/schema/record-table';

export const activities = recordTable(activity);

export const signUps = recordTable(signUp, (t) => [
  uniqueIndex('activity_sign_ups_user_key').on(t.tenantId, t.activityId, t.userId),
  uniqueIndex('activity_sign_ups_volunteer_key').on(t.tenantId, t.activityId, t.volunteerId),
]);
indexKeywords(signUp);

export const pointLogs = recordTable(pointLog);
indexKeywords(pointLog);
export const stores = recordTable(store);
