import { getForEditRoute } from '@/server/platform/endpoints/records';
import type { Area } from '@/server/platform/http/route';
import { helpCentreRoute, questionTopicType, questionType } from './questions';

const recordTypes = [questionTopicType, questionType];

export const help: Area = { recordTypes, routes: [helpCentreRoute, ...recordTypes.map(getForEditRoute)] };
