import { sql } from 'drizzle-orm';
import { uniqueIndex } from 'drizzle-orm/pg-core';
import { train, trainRecord } from '@/domain/people/train';
import { volunteer, volunteerShift } from '@/domain/people/volunteer';
import { recordTable } from '@/server/platform/records/record-table';

export const volunteers = recordTable(volunteer);
export const volunteerShifts = recordTable(volunteerShift);
export const trains = recordTable(train);
export const trainRecords = recordTable(trainRecord, (t) => [
  uniqueIndex('train_records_phone_key')
    .on(t.tenantId, t.trainId, t.phone)
    .where(sql`status <> 'Cancel'`),
]);
