import { creditEarlierService } from '@/server/people/volunteers';
import { getForEditRoute } from '@/server/platform/endpoints/records';
import type { Area } from '@/server/platform/http/route';
import { activityRoutes, activityType } from './activities';
import { boardRoutes } from './board';
import { balanceRoute, pointLogType } from './points';
import { creditEarlier } from './roster';
import { signUpType } from './sign-ups';
import { clientRoutes, storeType } from './stores';
import { visitorRoutes } from './visitors';

creditEarlierService.fill(creditEarlier);

const recordTypes = [activityType, signUpType, pointLogType, storeType];

export const activities: Area = {
  recordTypes,
  routes: [
    ...activityRoutes,
    ...boardRoutes,
    ...visitorRoutes,
    balanceRoute,
    ...clientRoutes,
    ...recordTypes.map(getForEditRoute),
  ],
};
