import { and, desc, eq, isNull, type SQL } from 'drizzle-orm';
import { noticeKinds, unknownPlaceholders } from '@/domain/notices/kinds';
import { noticeCalls, noticeTemplate } from '@/domain/notices/notice';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { recordType, type Context } from '../context';
import { route, type Route } from '../http/route';
import { notices, noticeTemplates } from '../schema/notices';
import { mailChoiceRoutes } from './digest';
import { mailRoutes } from './mail';
import { asShownTo } from './withheld';

export const noticeTemplateType = recordType(noticeTemplate, noticeTemplates, {
  validate: (values) =>
    (['title', 'content'] as const).flatMap((field) => {
      const unknown = unknownPlaceholders(values.notifyTemplateType, values[field]);
      const message = `“${noticeKinds[values.notifyTemplateType].label}”通知里没有${unknown.join('、')}可以填入`;
      return unknown.length > 0 ? [{ field, message }] : [];
    }),
});

const own = ({ caller }: Context, unreadOnly?: boolean): SQL | undefined =>
  and(eq(notices.userId, caller.userId), unreadOnly ? isNull(notices.readAt) : undefined);

export const noticeRoutes: Route[] = [
  ...mailRoutes,
  ...mailChoiceRoutes,
  route(
    noticeCalls.getAll,
    'signedIn',
    async (context, { unreadOnly, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }) => {
      const where = own(context, unreadOnly);
      const rows = await context.tx
        .select()
        .from(notices)
        .where(where)
        .orderBy(desc(notices.id))
        .limit(maxResultCount)
        .offset(skipCount);
      return {
        totalCount: await context.tx.$count(notices, where),
        items: (await asShownTo(context, context.caller.userId, rows)).map(
          ({ id, title, content, link, time, readAt, mailProblem, smsProblem }) => ({
            id,
            title,
            content,
            link,
            time: time.toISOString(),
            isRead: readAt !== null,
            mailProblem,
            smsProblem,
          }),
        ),
      };
    },
  ),
  route(noticeCalls.getUnreadCount, 'signedIn', async (context) => context.tx.$count(notices, own(context, true))),
  route(noticeCalls.markRead, 'signedIn', async (context, { id }) => {
    await context.tx
      .update(notices)
      .set({ readAt: context.now })
      .where(and(own(context, true), id ? eq(notices.id, id) : undefined));
    return null;
  }),
];
