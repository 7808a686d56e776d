import { matter } from '@/domain/office/matter';
import { recordScreens, recordView, type Feature } from '@/ui/feature';
import { matterPaths } from './paths';

const matters = () => import('./matters');

export const office: Feature = {
  screens: recordScreens(matter, matterPaths, matters),
  views: [recordView(matter, matterPaths, async () => (await matters()).MatterFacts)],
};
