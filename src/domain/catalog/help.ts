import { STAFF } from '@/domain/terms/default-roles';
import { HELP_PERMISSION } from '../help/question';
import type { PageDefinition } from '../identity/permissions';

const WRITERS = ['秘书长', '项目官员', '网站编辑'] as const;
const UPKEEP = { roles: WRITERS, actions: { Create: WRITERS, Edit: WRITERS, Delete: WRITERS } };
const scopes = ['Foundation', 'Partner'] as const;

export const helpPages: PageDefinition = {
  name: 'Pages.Help',
  label: '帮助',
  icon: 'book',
  scopes,
  children: [
    { name: HELP_PERMISSION, label: '帮助中心', url: '/help', scopes, roles: [...STAFF, '伙伴'] },
    { name: 'Pages.Question', label: '常见问题', url: '/help/questions/list', ...UPKEEP },
    { name: 'Pages.QuestionTopic', label: '帮助主题', url: '/help/topics/list', ...UPKEEP },
  ],
};
