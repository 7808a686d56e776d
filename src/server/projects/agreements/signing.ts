import { and, eq, min } from 'drizzle-orm';
import { allowedExtension, type AttachmentInfo } from '@/domain/files/attachments';
import { projectAgreement, SCAN_EXTENSIONS, type ProjectAgreement } from '@/domain/projects/agreement';
import { projectChange } from '@/domain/projects/change';
import { hostTypeOf } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { findAttachment } from '@/server/platform/files/access';
import { handOff } from '@/server/platform/notices/hand-off';
import { planAttachments, toAttachmentInfo } from '@/server/platform/records/attachments';
import { conflict, invalidField } from '@/server/platform/refusal';
import { logs } from '@/server/platform/schema/approval';
import { records } from '@/server/platform/writing/records';
import { changesOf } from '../comparison';
import { releaseFirstPayments } from '../money-hooks';
import { projectOf, refuseUnlessLive } from '../projects';
import { projectAgreementType, refuseIfReliedOn } from './agreements';
import { mainOf, standingWith, type AgreementRow } from './parties';

async function openApproved(context: Context, id: string): Promise<AgreementRow> {
  const row = await records(context, projectAgreementType, 'command').find(id, true);
  if (!row.isApproved) throw conflict(`${row.code} 不是已批准用印的协议，不能登记签署`);
  refuseUnlessLive(await projectOf(context, row.projectId, true));
  return row;
}

/** A text that a change has overtaken counts only if it had been signed by then. The change then takes an addendum. */
async function refuseIfOvertaken(context: Context, row: AgreementRow, signedDate: string): Promise<void> {
  const later = (await changesOf(context, row.projectId ?? '', ['Approved'])).flatMap(({ id }) =>
    row.basis?.changeIds.includes(id) ? [] : [id],
  );
  const [first] = await context.tx
    .select({ time: min(logs.time) })
    .from(logs)
    .where(and(eq(logs.hostType, hostTypeOf(projectChange)), isAnyOf(logs.hostId, later), eq(logs.phase, 'Approved')));
  if (first?.time && signedDate > chinaDate(first.time))
    throw conflict(`项目已于 ${chinaDate(first.time)} 变更，此后不能再签变更前的文本。请作废这份协议，重新生成`);
}

/** An agreement is signed no later than its addenda, whichever date is entered or corrected. */
async function refuseIfOutOfOrder(context: Context, row: AgreementRow, signedDate: string): Promise<void> {
  const standing = await standingWith(context, row.projectId, row.organizationUnitId);
  if (row.kind === 'Main') {
    const earlier = standing.find((one) => one.kind === 'Addendum' && one.signedDate && one.signedDate < signedDate);
    if (earlier) throw invalidField('signedDate', `签署日期不能晚于补充协议的 ${earlier.signedDate}`);
    return;
  }
  const main = mainOf(standing);
  if (!main?.signedDate) throw conflict(`请先上传资助协议 ${main?.code} 的签署件`);
  if (signedDate < main.signedDate) throw invalidField('signedDate', `签署日期不能早于资助协议的 ${main.signedDate}`);
}

/** The scans that it has may stay. Any other must be the caller's own upload. */
async function scansAmong(context: Context, row: AgreementRow, ids: string[]): Promise<AttachmentInfo[]> {
  if (ids.length === 0) throw invalidField('attachmentIds', '请上传双方签字盖章后的扫描件或照片');
  const fresh = ids.filter((id) => !row.scans?.some((scan) => scan.id === id));
  await planAttachments(context, projectAgreement, null, fresh);
  const scans = [];
  for (const id of new Set(ids)) scans.push(toAttachmentInfo(await findAttachment(context, id)));
  const other = scans.find(({ fileName }) => !SCAN_EXTENSIONS.includes(allowedExtension(fileName) ?? ''));
  if (other) throw invalidField('attachmentIds', `“${other.fileName}”不是扫描件。签署件须是 PDF、OFD 或照片`);
  return scans;
}

export async function signAgreement(
  context: Context,
  { id, signedDate, attachmentIds }: { id: string; signedDate?: string | null; attachmentIds: string[] },
): Promise<ProjectAgreement> {
  const row = await openApproved(context, id);
  if (!signedDate) throw invalidField('signedDate', '签署日期不能为空');
  if (signedDate > chinaDate(context.now)) throw invalidField('signedDate', '签署日期不能晚于今天');
  if (row.kind === 'Main') await refuseIfOvertaken(context, row, signedDate);
  await refuseIfOutOfOrder(context, row, signedDate);
  const scans = await scansAmong(context, row, attachmentIds);
  const cause = row.signedDate ? '更正签署件' : `${signedDate} 签署`;
  const dto = await records(context, projectAgreementType, 'command').amend(id, { signedDate, scans }, cause);
  if (row.signedDate) return dto;
  const to = { partnerId: row.organizationUnitId };
  await handOff(context, 'Concerned', {
    record: projectAgreement,
    row,
    to,
    values: { cause: '已经签署，签署件已存档' },
  });
  if (row.kind === 'Main')
    await releaseFirstPayments(context, { projectId: row.projectId ?? '', unitId: row.organizationUnitId ?? 0 });
  return dto;
}

/** For a scan that was attached by mistake. The first payment waits again. */
export async function removeScans(
  context: Context,
  { id, reason }: { id: string; reason: string },
): Promise<ProjectAgreement> {
  const row = await openApproved(context, id);
  if (!row.signedDate) throw conflict(`${row.code} 还没有签署件`);
  await refuseIfReliedOn(context, row, '签署件不能撤下，只能更换');
  const standing = row.kind === 'Main' ? await standingWith(context, row.projectId, row.organizationUnitId) : [];
  const addendum = standing.find(({ kind, signedDate }) => kind === 'Addendum' && signedDate);
  if (addendum) throw conflict(`补充协议 ${addendum.code} 已经签署，签署件不能撤下，只能更换`);
  return records(context, projectAgreementType, 'command').amend(id, { signedDate: null, scans: null }, reason);
}
