import { matter } from '@/domain/office/matter';
import { recordTable } from '@/server/platform/records/record-table';

export const matters = recordTable(matter);
