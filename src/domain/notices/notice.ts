import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, noInput } from '../wire/call';
import { pageOf, paging, uuid } from '../wire/params';
import { noticeKindLabels } from './kinds';

export const NOTICES_PATH = '/notices';

export const noticeTemplate = defineRecord({
  name: 'noticeTemplate',
  label: '通知模板',
  service: 'NotifyTemplate',
  permission: 'Pages.NotifyList',
  tenantWide: true,
  fields: {
    title: f.text('标题', { required: true }),
    notifyTemplateType: f.choice('类型', noticeKindLabels, { required: true }),
    content: f.longText('内容', { required: true }),
  },
  title: 'title',
  filters: { title: 'contains', notifyTemplateType: 'equals' },
});

const notice = z.object({
  id: z.string(),
  title: z.string(),
  content: z.string(),
  link: z.string(),
  time: z.string(),
  isRead: z.boolean(),
  mailProblem: z.string().nullable(),
  smsProblem: z.string().nullable(),
});
export type Notice = z.output<typeof notice>;

/** When a person's notices are sent to them by e-mail. */
export const mailChoice = z.enum(['AtOnce', 'Daily', 'Off']);
export type MailChoice = z.output<typeof mailChoice>;

/** Beijing time. */
export const DIGEST_TIME = '08:00';

const call = appCall('Notice');
const { skipCount, maxResultCount } = paging(1000);

/** The caller's own notices. */
export const noticeCalls = {
  getAll: call(
    'GET',
    'GetAll',
    z.object({ unreadOnly: z.boolean().optional(), skipCount, maxResultCount }),
    pageOf(notice),
  ),
  getUnreadCount: call('GET', 'GetUnreadCount', noInput, z.int()),
  markRead: call('POST', 'MarkRead', z.object({ id: uuid.optional().describe('All of them, if left out') }), z.null()),
  getMailChoice: call(
    'GET',
    'GetMailChoice',
    noInput,
    z.object({ mailChoice, emailAddress: z.string().nullable(), isMailSetUp: z.boolean() }),
  ),
  setMailChoice: call('POST', 'SetMailChoice', z.object({ mailChoice }), z.null()),
};
