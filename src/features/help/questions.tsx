import { question } from '@/domain/help/question';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: question, title: '问与答', names: ['title', 'topicId', 'displayOrder', 'answer'] },
  {
    columns: ['title', 'topicId', 'answer', 'displayOrder'],
    filters: ['topicId', 'isAnswered'],
    description: '写了回答的问题，同事和所有伙伴机构都能在帮助中心看到。',
  },
);
