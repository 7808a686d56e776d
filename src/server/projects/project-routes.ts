import { and, eq, inArray, isNull, or } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { projectCalls as calls } from '@/domain/projects/calls';
import { projectTypes, stages, type ProjectType, type Stage } from '@/domain/projects/enums';
import { duty, project, projectDeadlines, type Project } from '@/domain/projects/project';
import { callsOf } from '@/domain/records/calls';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { mayFile } from '@/machines/project/stage';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { needs, route, type Access, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { lookUp } from '@/server/platform/records/read';
import { refuseUnknownReferences } from '@/server/platform/records/references';
import { conflict, forbidden, invalidField, notFound } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { settingsRoutes } from '@/server/platform/services/settings';

import { records } from '@/server/platform/writing/records';
import { withdrawAgreements } from './agreements/agreements';
import { moveDateInDraft, refuseWhileChanging } from './comparison';
import { tellOfProject } from './hand-offs';
import { refuseUnlessActivePartner } from './invites';
import { advance, projectOf, projectType, refuseUnlessLive, type ProjectRow } from './projects';
import { reopenProject } from './reopening';
import { duties, projects } from './tables';
import { entriesOf } from './timeline';
import { budgetDtos } from './budget';
import { cancelUnpaid, moneyOfProject } from './money-hooks';
import { dutyDtos } from './routes-by-project-type';

const toRead = needs(project.permission);
const to = (action: PermissionAction): Access => needs(permissionTo(action, project));

const command =
  <Input extends { projectId: string }>(act: (context: Context, row: ProjectRow, input: Input) => Promise<unknown>) =>
  async (context: Context, input: Input): Promise<Project> => {
    await act(context, await projectOf(context, input.projectId, true), input);
    return getRecord(context, projectType, input.projectId);
  };

async function mappingsOf(
  { tx }: Context,
  { assignedUnitIds }: ProjectRow,
): Promise<{ items: { id: number; displayName: string }[] }> {
  const { id, displayName } = organizationUnits;
  return {
    items: await tx
      .select({ id, displayName })
      .from(organizationUnits)
      .where(isAnyOf(id, assignedUnitIds ?? [])),
  };
}

export const projectRoutes: Route[] = [
  ...settingsRoutes(projectDeadlines),
  route(calls.getWorkspace, toRead, async (context, { projectId }) => ({
    project: await getRecord(context, projectType, projectId),
    budget: await budgetDtos(context, projectId),
    money: await moneyOfProject(context, projectId).then(({ settled, unsettled }) => ({
      settled: toYuan(settled),
      unsettled: toYuan(unsettled),
    })),
    duties: await dutyDtos(context, projectId),
    timeline: (await entriesOf(context, await projectOf(context, projectId))).map(
      ({ type: _type, copyId: _copy, ...entry }) => entry,
    ),
  })),
  // Staff name projects on office forms without holding the project pages.
  route(callsOf(project).lookup, 'signedIn', async (context, query) => {
    if (!context.caller.isStaff && !context.caller.permissions.has(project.permission)) throw forbidden();
    return { items: await lookUp(context, { ...projectType, rules: { pickable: isNull(projects.closeDate) } }, query) };
  }),
  route(calls.getOptions, toRead, async (context, { filing, ...query }) => {
    const allowed = (Object.keys(projectTypes) as ProjectType[]).map((type) =>
      and(
        eq(projects.projectType, type),
        inArray(
          projects.stage,
          (Object.keys(stages) as Stage[]).filter((stage) => mayFile({ stage, projectType: type }, filing)),
        ),
      ),
    );
    const owing = context.tx
      .select({ id: duties.projectId })
      .from(duties)
      .where(and(eq(duties.kind, 'ProgressReport'), eq(duties.taskState, 'None')));
    const offered = and(or(...allowed), filing === 'Progress' ? inArray(projects.id, owing) : undefined);
    return { items: (await listRecords(context, projectType, { ...query, maxResultCount: 30 }, offered)).items };
  }),

  route(
    calls.terminate,
    to('Terminate'),
    command(async (context, row, { reason }) => {
      refuseUnlessLive(row);
      await advance(context, row, 'Terminate', { terminationReason: reason, closeDate: chinaDate(context.now) });
      await cancelUnpaid(context, row);
      await withdrawAgreements(context, row);
      await tellOfProject(context, row, '已经终止');
    }),
  ),
  route(
    calls.reopen,
    to('Terminate'),
    command(async (context, row, { reason }) => {
      await reopenProject(context, row, reason);
      await tellOfProject(context, row, '已经重开');
    }),
  ),
  route(
    calls.changePublicShow,
    to('PublishControl'),
    command((context, row, { isPublicShow = !row.isPublicShow }) =>
      records(context, projectType).set(row, { isPublicShow }),
    ),
  ),
  route(
    calls.setContractNo,
    to('SetContractNo'),
    command((context, row, { contractNo = null }) => records(context, projectType).set(row, { contractNo })),
  ),
  route(
    calls.setFund,
    to('SetContractNo'),
    command(async (context, row, { fundId = null, otherFundIds = row.otherFundIds }) => {
      refuseUnlessLive(row);
      const others = [...new Set(otherFundIds)].filter((id) => id !== fundId);
      const values = { fundId, otherFundIds: others.length > 0 ? others : null };
      await refuseUnknownReferences(context, projectType, { values, changed: new Set(Object.keys(values)) });
      await records(context, projectType).set(row, values);
    }),
  ),
  route(
    calls.changeSeries,
    to('ChangeProjectType'),
    command(async (context, row, { projectSeriesId }) => {
      await refuseWhileChanging(context, row.id);
      await refuseUnknownReferences(context, projectType, {
        values: { projectSeriesId },
        changed: new Set(['projectSeriesId']),
      });
      await records(context, projectType).set(row, { projectSeriesId });
    }),
  ),
  route(calls.moveDueDate, to('ChangeProjectReportSubmitDate'), async (context, { id, dueDate, reason }) => {
    const read = async (): Promise<typeof duties.$inferSelect | undefined> =>
      (await context.tx.select().from(duties).where(eq(duties.id, id)))[0];
    const row = await projectOf(context, (await read())?.projectId ?? null, true);
    const due = await read();
    if (!due) throw notFound(duty.label);
    refuseUnlessLive(row);
    if (due.taskState !== 'None') throw conflict(`${due.title}已经提交或无需提交，不能再改日期`);
    if (!dueDate || dueDate < row.startDate) throw invalidField('dueDate', '请填写一个不早于项目开始的日期');
    await moveDateInDraft(context, row, due, dueDate);
    await derivedRows(context, duties).set(eq(duties.id, id), { dueDate, remindedDate: null });
    await records(context, projectType).set(row, {
      movedDate: `${due.title}由 ${due.dueDate} 改为 ${dueDate}：${reason}`,
    });
    await tellOfProject(context, row, `${due.title}的提交日期由 ${due.dueDate} 改为 ${dueDate}`);
    return null;
  }),

  route(calls.getMappings, toRead, async (context, { projectId }) =>
    mappingsOf(context, await projectOf(context, projectId)),
  ),
  route(calls.updateMapping, to('OrganizationUnitMapping'), async (context, { projectId, organizationUnitIds }) => {
    const row = await projectOf(context, projectId, true);
    refuseUnlessLive(row);
    if (row.projectType !== 'Internal') throw conflict('只有内部项目可以指定参与的伙伴');
    const assignedUnitIds = [...new Set(organizationUnitIds)];
    for (const id of assignedUnitIds)
      if (!row.assignedUnitIds?.includes(id)) await refuseUnlessActivePartner(context, id);
    return mappingsOf(context, await records(context, projectType).set(row, { assignedUnitIds }));
  }),
];
