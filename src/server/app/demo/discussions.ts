import { eq } from 'drizzle-orm';
import type { Draft } from '@/domain/discussion/calls';
import { hostTypeOf } from '@/domain/records/declaration';
import { matterType } from '@/server/office/matters';
import type { RecordType } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { sendMessage } from '@/server/platform/discussion/send';
import { columnOf } from '@/server/platform/schema/record-table';
import { projectType } from '@/server/projects/projects';
import type { DemoUser } from './people';
import type { Stage } from './stage';

type Say = (who: DemoUser, text: string, more?: Partial<Draft>) => Promise<string>;

async function under(stage: Stage, { record, table }: RecordType, title: string): Promise<Say> {
  const isIt = eq(columnOf(table, record.title), title);
  const { id } = only(await stage.as('admin', ({ tx }) => tx.select({ id: table.id }).from(table).where(isIt)));
  const blank = { hostType: hostTypeOf(record), hostId: String(id), mentionedUserIds: [], attachmentIds: [] };
  return async (who, text, more) =>
    (await stage.as(who, (context) => sendMessage(context, { ...blank, text, ...more }))).id;
}

export async function playDiscussions(stage: Stage, organizationUnitId: number): Promise<void> {
  const mentioning = (who: DemoUser): Partial<Draft> => ({ mentionedUserIds: [stage.cast.get(who)?.userId ?? 0] });

  stage.daysAgo(6);
  const onProject = await under(stage, projectType, '独居老人助餐');
  const asked = await onProject('partner', '入冬后有 6 位老人想加一顿晚餐，能用现有预算吗？');
  await onProject('officer', '@陈晓芸 活动费还够吗？够的话我就答复他们。', {
    replyToId: asked,
    ...mentioning('finance'),
  });
  await onProject('officer', '我们先核一下预算，本周内答复。', { replyToId: asked, organizationUnitId });

  stage.daysAgo(1);
  const onPrinting = await under(stage, matterType, '印制年度报告');
  const replyToId = await onPrinting('secretary', '去年印了多少册？有没有剩下的？');
  await onPrinting('staff', '去年 400 册，都寄完了。今年多了两家企业捐赠人。', { replyToId });
}
