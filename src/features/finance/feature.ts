import type { Feature } from '@/ui/feature';
import { income } from './income-screens';
import { spending } from './spending-screens';

export const finance: Feature = {
  screens: [...income.screens, ...spending.screens],
  views: [...income.views, ...spending.views],
};
