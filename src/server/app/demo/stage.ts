import { eq } from 'drizzle-orm';
import type { Decision } from '@/domain/approval/calls';
import type { Stated } from '@/domain/approval/overrun';
import { applicantCalls, type ApplicantInput } from '@/domain/organisations/application';
import { callsOf } from '@/domain/records/calls';
import type { Declaration, Dto, Input } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { redeem, submitApplication } from '@/server/organisations/applicant';
import { openCase } from '@/server/platform/approval/case';
import { audit, startAudit } from '@/server/platform/approval/commands';
import type { Caller, Context, RecordType, Runtime } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { saveTemporary } from '@/server/platform/files/uploads';
import { actAs } from '@/server/platform/http/api';
import type { Transact } from '@/server/platform/http/route';
import { hashPassword } from '@/server/platform/identity/passwords';
import { departments } from '@/server/platform/schema/approval';
import type { Sheet } from '@/server/platform/sheets/cells';
import { callerWithToken } from '@/server/platform/tenancy/caller';
import { records } from '@/server/platform/writing/records';
import type { WriteInput } from '@/server/platform/writing/write';
import { DEMO_PASSWORD, type DemoUser } from './people';

export interface Filed extends Stated {
  type: RecordType;
  id: RecordId;
}

export const sheetOf = (name: string, rows: Sheet['rows']): Sheet => ({
  name,
  rows,
  merged: new Set(),
  is1904: false,
  isDelimited: false,
});

/** Plays the demo's people through the real services, on a clock that is set back. */
export class Stage {
  readonly cast = new Map<DemoUser, Caller>();
  #time: Date;

  constructor(readonly runtime: Runtime) {
    this.#time = runtime.now();
  }

  /** Sets the clock to the morning of an earlier day, and returns its date. */
  daysAgo(days: number): string {
    const date = new Date(this.runtime.now().getTime() - days * 86_400_000).toISOString().slice(0, 10);
    return this.on(date);
  }

  on(date: string): string {
    this.#time = new Date(`${date}T09:00:00+08:00`);
    return date;
  }

  /** The latest year whose story, which ends in mid-December, is over. */
  get workedYear(): number {
    return new Date(this.runtime.now().getTime() + 11 * 86_400_000).getUTCFullYear() - 1;
  }

  as<Result>(who: DemoUser, work: (context: Context) => Promise<Result>): Promise<Result> {
    const caller = this.cast.get(who);
    if (!caller) throw new Error(`${who} is not in the demo yet`);
    const time = (this.#time = new Date(this.#time.getTime() + 17 * 60_000));
    return actAs({ ...this.runtime, now: () => time }, caller, work);
  }

  async create<D extends Declaration>(
    who: DemoUser,
    type: RecordType<D>,
    input: Input<D>,
  ): Promise<Filed & { dto: Dto }> {
    const parsed: WriteInput = callsOf<Declaration>(type.record).create.input.parse(input);
    const values = { ...parsed, ...(await type.rules.prepare?.(parsed)) };
    const dto = await this.as(who, (context) => records<Declaration>(context, type).create(values));
    return { type, id: dto.id, dto };
  }

  /** For someone from outside, who has only a link. */
  async asGuest(token: string): Promise<Transact> {
    const caller = await callerWithToken(this.runtime, token, { acrossUnits: false });
    if (!caller) throw new Error('The link opens nothing');
    return (work) => actAs({ ...this.runtime, now: () => this.#time }, caller, work);
  }

  /** Someone from outside takes up an invite, uploads a certificate and applies. */
  async apply(inviteId: string, input: ApplicantInput): Promise<void> {
    const passwordHash = await hashPassword(DEMO_PASSWORD);
    const transact = await this.asGuest(await this.as('admin', (context) => redeem(context, inviteId, passwordHash)));
    const { id } = await saveTemporary(transact, '登记证书（虚构）.txt', [Buffer.from('虚构的示例文件')]);
    const parsed = applicantCalls.apply.input.parse({ ...input, password: DEMO_PASSWORD, attachmentIds: [id] });
    await transact((context) => submitApplication(context, parsed));
  }

  async departmentNamed(name: string): Promise<string> {
    return only(
      await this.as('admin', ({ tx }) => tx.select().from(departments).where(eq(departments.displayName, name))),
    ).id;
  }

  submit(who: DemoUser, { type, id, overrunReason }: Filed): Promise<void> {
    return this.as(who, async (context) => startAudit(context, await openCase(context, type, id), { overrunReason }));
  }

  async approve(who: DemoUser, filed: Filed, reviewers: DemoUser[] = ['secretary']): Promise<void> {
    await this.submit(who, filed);
    for (const reviewer of reviewers) await this.decide(reviewer, filed, 'Pass');
  }

  decide(who: DemoUser, { type, id }: Filed, action: Decision['action'], opinion?: string): Promise<void> {
    return this.as(who, async (context) => {
      const approval = await openCase(context, type, id);
      const task = approval.tasks.find(({ userId, state }) => userId === context.caller.userId && state === 'Open');
      await audit(context, approval, { action, taskId: task?.id, opinion });
    });
  }
}
