import { donation } from '@/domain/finance/donation';
import { recordScreens, recordView, type Feature } from '@/ui/feature';
import { donationPaths } from './paths';
import { spending } from './spending-screens';

const donations = () => import('./donations');

export const finance: Feature = {
  screens: [...recordScreens(donation, donationPaths, donations), ...spending.screens],
  views: [recordView(donation, donationPaths, async () => (await donations()).DonationFacts), ...spending.views],
};
