import { eq, or, sql } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { diligenceCalls } from '@/domain/projects/stage-calls';
import { diligenceNotice, dueDiligence } from '@/domain/projects/diligence';
import { diligenceKinds } from '@/domain/projects/enums';
import { UUID, outOfOrder } from '@/domain/records/read-field';
import { chinaDate, chinaIso } from '@/domain/values/dates';
import { openCase } from '@/server/platform/approval/case';
import { recordType, type Context } from '@/server/platform/context';
import { contains, isAnyOf } from '@/server/platform/database/columns';
import { needs, route, type Route } from '@/server/platform/http/route';
import { notify } from '@/server/platform/notices/notify';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { announceChange } from '@/server/platform/records/history';
import { findRow } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { organizationUnits, users } from '@/server/platform/schema/identity';
import { membersOf } from '@/server/platform/tenancy/members';
import { records } from '@/server/platform/writing/records';
import { isRevised } from './filing';
import { projectNamed, projectOf, unitNamed } from './projects';
import { diligenceNotices, dueDiligences, interviewees } from './tables';

async function unitName({ tx }: Context, id: number | null): Promise<string> {
  return (
    (
      await tx
        .select()
        .from(organizationUnits)
        .where(eq(organizationUnits.id, id ?? 0))
    )[0]?.displayName ?? ''
  );
}

async function refuseOthersProject(
  context: Context,
  { projectId, organizationUnitId }: { projectId: string | null; organizationUnitId: number | null },
): Promise<void> {
  if (projectId && (await projectOf(context, projectId)).organizationUnitId !== organizationUnitId)
    throw invalidField('projectId', '所选的项目不是这个机构的');
}

export const diligenceType = recordType(dueDiligence, dueDiligences, {
  async derive(context, change) {
    const { organizationUnitId, dueDiligenceTypeId, place } = change.values;
    if (!isRevised(dueDiligence, change)) return {};
    return {
      caption: [await unitName(context, organizationUnitId), diligenceKinds[dueDiligenceTypeId], place]
        .filter(Boolean)
        .join(' '),
    };
  },
  validate: (values) => outOfOrder(dueDiligence, values, 'startDate', 'endDate'),
  check: (context, { values }) => refuseOthersProject(context, values),
  filters: {
    projectName: projectNamed(dueDiligences.projectId),
    organizationUnitName: unitNamed(dueDiligences.organizationUnitId),
    visitObjectJson: (text) =>
      sql`${dueDiligences.id} in (select ${interviewees.parentId} from ${interviewees} where ${or(contains(interviewees.name, text), contains(interviewees.title, text))})`,
  },
});

export const diligenceNoticeType = recordType(diligenceNotice, diligenceNotices, {
  async resolve(context, input, before) {
    const { hostId } = input;
    const named =
      before || typeof hostId !== 'string'
        ? {}
        : UUID.test(hostId)
          ? { projectId: hostId }
          : { organizationUnitId: /^\d{1,9}$/.test(hostId) ? Number(hostId) : null };
    const given = { ...input, ...named };
    if (before || given.organizationUnitId || typeof given.projectId !== 'string') return given;
    return { ...given, organizationUnitId: (await projectOf(context, given.projectId)).organizationUnitId };
  },
  async derive(context, { values, changed }) {
    if (changed.size === 0 || !values.organizationUnitId) return {};
    const members = await membersOf(context, values.organizationUnitId);
    if (values.receivers?.some((id) => !members.includes(id)))
      throw invalidField('receivers', '接收人须是这个机构在用的成员');
    const receivers = values.receivers?.length ? values.receivers : members;
    return {
      receivers,
      hostId: values.projectId ?? String(values.organizationUnitId),
      sendStatus: receivers.length > 0 ? 'Sent' : 'NoReceiver',
      readTime: null,
    };
  },
  check: (context, { values }) => refuseOthersProject(context, values),
  afterWrite: (context, { id, values }) =>
    notify(context, 'DiligenceNotice', {
      userIds: values.receivers ?? [],
      values: { title: values.title, type: diligenceKinds[values.notifyType], date: values.plannedDate ?? '待定' },
      link: `/project/externalProject/notifyRecord-detail/assessmentPlan/external/${id}`,
    }),
});

export const diligenceRoutes: Route[] = [
  route(
    diligenceCalls.supplement,
    needs(permissionTo('ImproveTheDueDiligenceReport', dueDiligence)),
    async (context, { id, content }) => {
      const row = (await openCase(context, diligenceType, id)).row;
      if (!row.isApproved) throw conflict('还没有通过的尽职调查可以直接修改，不需要补充');
      const supplement = [row.supplement, `${chinaDate(context.now)} ${context.caller.fullName}：${content}`]
        .filter(Boolean)
        .join('\n\n');
      return records(context, diligenceType, 'command').update(id, { supplement });
    },
  ),
  route(diligenceCalls.markRead, needs(diligenceNotice.permission), async (context, { id }) => {
    const row = await findRow(context, diligenceNoticeType, id);
    if (context.caller.unit.id !== row.organizationUnitId) return null;
    if (!row.readTime)
      await derivedRows(context, diligenceNotices).set(eq(diligenceNotices.id, id), {
        readTime: chinaIso(context.now),
      });
    await announceChange(context, diligenceNotice, 'dataUpdated', row);
    return null;
  }),
  route(
    diligenceCalls.getReceivers,
    needs(permissionTo('Create', diligenceNotice), permissionTo('Edit', diligenceNotice)),
    async (context, { organizationUnitId }) => {
      const { id, fullName } = users;
      const members = await membersOf(context, organizationUnitId);
      return { items: await context.tx.select({ id, fullName }).from(users).where(isAnyOf(id, members)).orderBy(id) };
    },
  ),
  route(diligenceCalls.getAddressee, needs(permissionTo('Create', diligenceNotice)), async (context, { projectId }) => {
    const { displayName, organizationUnitId } = await projectOf(context, projectId);
    return {
      projectId,
      projectName: displayName,
      organizationUnitId,
      organizationUnitName: await unitName(context, organizationUnitId),
      receivers: await membersOf(context, organizationUnitId),
    };
  }),
];
