import { questionTopic } from '@/domain/help/question';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: questionTopic, title: '主题', names: ['name', 'displayOrder'] },
  { columns: ['name', 'displayOrder'], description: '帮助中心按主题分组。' },
);
