import { desc, eq } from 'drizzle-orm';
import { addressesIn, checkpointMail } from '@/domain/services/checkpoint-mail';
import { smtp } from '@/domain/services/smtp';
import { CHECKPOINT_SERVICE, spacedOut, type CheckpointContent } from '@/domain/upkeep/checkpoints';
import { chinaTime } from '@/domain/values/dates';
import type { TenantContext } from '../context';
import { advisoryLock } from '../database/database';
import { announce } from '../http/live-events';
import { defineJob, enqueueAll } from '../jobs/job';
import { MAIL_RETRIES, sendMail } from '../notices/mail';
import { checkpoints, type Checkpoint } from '../schema/checkpoints';
import { settingsOf } from '../services/settings';
import { foundationName } from '../tenancy/tenants';
import { fileOf, fingerprintOf } from './copy';
import { cover, digestsOf, NO_ROWS, partsOf } from './parts';

export async function checkpointNumbered({ tx }: TenantContext, no: number): Promise<Checkpoint | undefined> {
  return (await tx.select().from(checkpoints).where(eq(checkpoints.no, no)))[0];
}

export const checkpointMailJob = defineJob<{ no: number; to: string }>(
  'checkpoint-mail',
  async (job, { no, to }) => {
    const checkpoint = await job.transact((context) => checkpointNumbered(context, no));
    if (!checkpoint) return;
    const { foundation, time } = checkpoint.content;
    const failure = await sendMail(job, {
      to,
      title: `${foundation}第 ${no} 号存证`,
      content: [
        `这是截至 ${chinaTime(time).slice(0, 16)} 的审批记录、账目和日志的指纹，不含任何金额或姓名：`,
        spacedOut(fingerprintOf(checkpoint.content)),
        '请保留这封邮件。日后凭附件或这串指纹，可以核对此前的记录有没有被改写。',
      ].join('\n'),
      file: fileOf(job.runtime.vault, checkpoint),
    });
    if (failure?.isLasting === false) throw new Error('The mail server did not take the message');
  },
  { retries: MAIL_RETRIES },
);

/** Signs what has been added since the last checkpoint, and sends it to those whom the foundation has named. */
export async function signCheckpoint(context: TenantContext, closedMonth: string | null = null): Promise<number> {
  const { tx, tenantId, runtime, now } = context;
  await advisoryLock(tx, tenantId, 'checkpoints');
  const [last] = await tx.select().from(checkpoints).orderBy(desc(checkpoints.no)).limit(1);
  const no = (last?.no ?? 0) + 1;
  const parts = { approvals: NO_ROWS, ledger: NO_ROWS, security: NO_ROWS, access: NO_ROWS };
  for (const [part, rows] of await partsOf(context)) {
    await cover(context, part, rows, no);
    parts[part] = (await digestsOf(context, part, rows, no)).get(no) ?? NO_ROWS;
  }
  const content: CheckpointContent = {
    format: 1,
    tenantId,
    foundation: await foundationName(context),
    no,
    time: now.toISOString(),
    previous: last ? fingerprintOf(last.content) : null,
    closedMonth,
    parts,
  };
  await tx.insert(checkpoints).values({ no, content, signature: runtime.vault.sign(fingerprintOf(content)) });
  await announce(context, { change: { event: 'dataCreated', service: CHECKPOINT_SERVICE }, unitId: null });

  const named = (await settingsOf(context, smtp)) && (await settingsOf(context, checkpointMail));
  await enqueueAll(
    context,
    checkpointMailJob,
    addressesIn(named?.addresses ?? '').map((to) => ({ no, to })),
  );
  return no;
}
