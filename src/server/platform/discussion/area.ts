import { discussionCalls as calls } from '@/domain/discussion/calls';
import { MESSAGES_PATH } from '@/domain/discussion/places';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { route, type Area, type Work } from '../http/route';
import { typeNamed } from '../records/scope';
import { audienceOf, mentionable } from './audience';
import { sendMessage, withdrawMessage } from './send';
import { readThread } from './thread';
import { findMessage, findTopic } from './topic';
import { addressedTo, markRead, unreadIn } from './unread';

const addressedWork: Work = async (context) => [
  {
    kind: 'Messages',
    title: '@ 我或回复我的留言',
    urgency: 'Awaited',
    count: (await addressedTo(context)).length,
    url: MESSAGES_PATH,
  },
];

/** No call has a permission of its own: whoever may read a record may talk about it. */
export const discussions: Area = {
  recordTypes: [],
  desk: [addressedWork],
  routes: [
    route(calls.getAll, 'signedIn', async (context, query) =>
      readThread(context, await findTopic(context, query), query),
    ),
    route(calls.send, 'signedIn', sendMessage),
    route(calls.withdraw, 'signedIn', (context, { id }) => withdrawMessage(context, id)),
    route(calls.markRead, 'signedIn', async (context, input) =>
      markRead(context, await findTopic(context, input), input.ids),
    ),
    route(calls.lookupPeople, 'signedIn', async (context, query) => {
      const audience = await audienceOf(context, await findTopic(context, query), query.organizationUnitId);
      return { items: await mentionable(context, audience, query.keyword) };
    }),
    route(calls.getUnread, 'signedIn', async (context, { hostType }) => ({
      items: await unreadIn(context, typeNamed(context.runtime, hostType)),
    })),
    route(calls.getAddressed, 'signedIn', async (context, { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }) => {
      const all = await addressedTo(context);
      return { totalCount: all.length, items: all.slice(skipCount, skipCount + maxResultCount) };
    }),
    route(calls.getHost, 'signedIn', async (context, { id }) => {
      const { hostType, hostId } = await findMessage(context, id);
      await findTopic(context, { hostType, hostId });
      return { hostType, hostId };
    }),
  ],
};
