import type { Area } from '@/server/platform/http/route';
import { donationRoutes, donationType } from './donations';

export const finance: Area = { recordTypes: [donationType], routes: donationRoutes };
