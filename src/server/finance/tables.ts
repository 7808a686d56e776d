import { donation } from '@/domain/finance/donation';
import { recordTable } from '@/server/platform/records/record-table';

export const donations = recordTable(donation);
