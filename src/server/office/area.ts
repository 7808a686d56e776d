import type { Area } from '@/server/platform/http/route';
import { matterType } from './matters';

export const office: Area = { recordTypes: [matterType], routes: [] };
