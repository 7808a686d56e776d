import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { listOf } from '../wire/params';

export const HELP_PERMISSION = 'Pages.HelpCentre';

const displayOrder = f.integer('排序', { default: 0, hint: '数字小的在前' });

export const questionTopic = defineRecord({
  name: 'questionTopic',
  label: '帮助主题',
  service: 'QuestionTopic',
  permission: 'Pages.QuestionTopic',
  tenantWide: true,
  pickable: true,
  fields: { name: f.text('名称', { required: true, maxLength: 30 }), displayOrder },
  title: 'name',
  filters: { name: 'contains' },
  sorting: 'displayOrder asc',
  unique: [['name']],
});

export const question = defineRecord({
  name: 'question',
  label: '常见问题',
  service: 'Question',
  permission: 'Pages.Question',
  tenantWide: true,
  fields: {
    title: f.text('问题', { required: true }),
    topicId: f.ref('主题', questionTopic, { required: true }),
    answer: f.longText('回答', { hint: '写了回答，它才会出现在帮助中心' }),
    displayOrder,
  },
  title: 'title',
  search: ['answer'],
  filters: { title: 'contains', topicId: 'equals' },
  customFilters: { isAnswered: f.boolean('已回答') },
});

const answered = z.object({ id: z.string(), title: z.string(), answer: z.string() });

/** The answered questions that hold every word of the keyword, by topic. */
export const searchHelp = appCall('HelpCentre')(
  'GET',
  'GetAll',
  z.object({ keyword: z.string().max(100).default('') }),
  listOf(z.object({ id: z.string(), name: z.string(), questions: z.array(answered) })),
);
