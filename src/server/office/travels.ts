import { or, sql } from 'drizzle-orm';
import { travel } from '@/domain/office/travel';
import { outOfOrder } from '@/domain/records/read-field';
import { recordType } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { users } from '@/server/platform/schema/identity';
import { projectNamed } from '@/server/projects/projects';
import { travels } from './tables';

export const travelType = recordType(travel, travels, {
  validate: (values) => outOfOrder(travel, values, 'travelTime', 'returnTime'),
  pickable: sql`${travels.isApproved}`,
  filters: {
    projectName: projectNamed(travels.projectId),
    travelers: (name) =>
      sql`exists (select from ${users} where ${travels.travelers} @> to_jsonb(${users.id}) and ${or(contains(users.fullName, name), contains(users.searchKey, name))})`,
  },
});
