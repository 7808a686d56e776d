import { relatedParty } from '@/domain/finance/annual-records';
import { recordTable } from '@/server/platform/schema/record-table';

export const relatedParties = recordTable(relatedParty);
