import { or, sql } from 'drizzle-orm';
import { travel } from '@/domain/office/travel';
import { outOfOrder } from '@/domain/records/read-field';
import { recordType } from '@/server/platform/context';
import { contains } from '@/server/platform/database/columns';
import { handOff } from '@/server/platform/notices/hand-off';
import { users } from '@/server/platform/schema/identity';
import { projectNamed } from '@/server/projects/projects';
import { refuseIfClaimed } from './money-hooks';
import { travels } from './tables';

export const travelType = recordType(travel, travels, {
  validate: (values) => outOfOrder(travel, values, 'travelTime', 'returnTime'),
  pickable: sql`${travels.isApproved}`,
  undoEffect: refuseIfClaimed,
  async handOn(context, { rows, phase, applicantId }) {
    const cause = phase === 'Approved' ? '已通过审批，您是出差人之一' : '已作废，您是出差人之一';
    for (const row of phase === 'Rejected' ? [] : rows)
      await handOff(context, 'Concerned', {
        record: travel,
        row,
        to: { userIds: row.travelers ?? [], except: [applicantId] },
        values: { cause },
      });
  },
  filters: {
    projectName: projectNamed(travels.projectId),
    travelers: (name) =>
      sql`exists (select from ${users} where ${travels.travelers} @> to_jsonb(${users.id}) and ${or(contains(users.fullName, name), contains(users.searchKey, name))})`,
  },
});
