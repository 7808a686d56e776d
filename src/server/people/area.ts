import type { Area } from '@/server/platform/http/route';
import { trainRecordType, trainRoutes, trainType } from './trains';
import { hoursRoutes } from './volunteer-hours';
import { signUpRoutes } from './volunteer-sign-up';
import { volunteerRoutes, volunteerType } from './volunteers';

export const people: Area = {
  recordTypes: [volunteerType, trainType, trainRecordType],
  routes: [...volunteerRoutes, ...hoursRoutes, ...signUpRoutes, ...trainRoutes],
};
