import type { Runtime } from '@/server/platform/context';
import type { Area } from '@/server/platform/http/route';
import { enqueue, recurringJob } from '@/server/platform/jobs/job';
import { chatSetUp, linkDoubted, noticesPosted, runMoved } from '@/server/platform/services/chat';
import { allTenants, inTenant } from '@/server/platform/tenancy/tenants';
import { addDigest, forgetLines, groupJob, groupRoutes, postLines, tellGroup } from './group';
import { endDoubtedLinks } from './links';
import { forgetUnsent, messagesJob, queueNotices, sendMessages } from './messages';
import { chatRoutes } from './routes';
import { syncBook } from './sync';

runMoved.fill(async (context, { run, event }) => {
  const { vendor, hasRobot } = await chatSetUp(context);
  if (vendor) await enqueue(context, messagesJob, null);
  if (event && hasRobot) await tellGroup(context, run, event);
});
noticesPosted.fill(async (context, noticeIds) => {
  if ((await chatSetUp(context)).vendor) await queueNotices(context, noticeIds);
});
linkDoubted.fill(endDoubtedLinks);

/** Sends what a failure or a rate limit has left waiting. */
export const tendChat = recurringJob('tend-chat', 5, async (job) => {
  await sendMessages(job);
  await job.transact(addDigest);
  await postLines(job);
});

export const bookJob = recurringJob('chat-address-book', 60, syncBook);

export async function forgetChatBacklog(runtime: Runtime): Promise<void> {
  for (const { id } of await allTenants(runtime))
    await inTenant(runtime, id, async (context) => {
      await forgetUnsent(context);
      await forgetLines(context);
    });
}

export const chat: Area = {
  recordTypes: [],
  routes: [...chatRoutes, ...groupRoutes],
  jobs: [messagesJob, groupJob, tendChat, bookJob],
};
