import type { Area } from '@/server/platform/http/route';
import { getForEditRoute } from '@/server/platform/records/routes';
import { helpCentreRoute, questionTopicType, questionType } from './questions';

const recordTypes = [questionTopicType, questionType];

export const help: Area = { recordTypes, routes: [helpCentreRoute, ...recordTypes.map(getForEditRoute)] };
