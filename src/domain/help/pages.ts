import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, OFFICERS, OPEN_TO_ALL, writtenBy } from '@/domain/pages/access';
import { recordPage, type Pages } from '@/domain/pages/page';
import { HELP_PERMISSION, question, questionTopic } from './question';

const WRITERS = [...OFFICERS, '网站编辑'] as const;
const WRITTEN = { roles: WRITERS, actions: writtenBy(WRITERS) };

export const helpPages = {
  centre: {
    name: HELP_PERMISSION,
    label: '帮助中心',
    url: '/help',
    ...OPEN_TO_ALL,
    names: ['Help centre', 'Centro de ayuda', 'ヘルプセンター'],
  },
  question: recordPage(question, '/help/questions/list', {
    ...WRITTEN,
    names: ['Questions', 'Preguntas', 'よくある質問'],
  }),
  topic: recordPage(questionTopic, '/help/topics/list', { ...WRITTEN, names: ['Topics', 'Temas', 'トピック'] }),
} satisfies Pages;

export const helpMenu: PageDefinition = {
  name: 'Pages.Help',
  label: '帮助',
  icon: 'book',
  scopes: BOTH,
  names: ['Help', 'Ayuda', 'ヘルプ'],
  children: Object.values(helpPages),
  tabs: 'all',
};
