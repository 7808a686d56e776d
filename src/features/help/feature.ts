import { HELP_PERMISSION, question, questionTopic } from '@/domain/help/question';
import type { Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { questionPaths, topicPaths } from './paths';

export const help: Feature = {
  screens: [
    {
      path: '/help',
      title: '帮助中心',
      permission: HELP_PERMISSION,
      load: async () => (await import('./centre')).HelpCentre,
    },
    ...recordScreens(question, questionPaths, () => import('./questions')),
    ...recordScreens(questionTopic, topicPaths, () => import('./topics')),
  ],
};
