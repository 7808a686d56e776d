import { accessLog } from '@/domain/records/access-log';
import { recordTable } from '../records/record-table';

export const accessLogs = recordTable(accessLog);
