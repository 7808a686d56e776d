import { helpPages } from '@/domain/help/pages';
import { feature } from '@/ui/define-feature';

export const help = feature(helpPages, {
  centre: async () => (await import('./centre')).HelpCentre,
  question: () => import('./questions'),
  topic: () => import('./topics'),
});
