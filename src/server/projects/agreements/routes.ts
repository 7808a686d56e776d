import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { agreementCalls as calls, agreementRules, projectAgreement } from '@/domain/projects/agreement';
import { callsOf } from '@/domain/records/calls';
import { needs, route, stagedRoute, type Access, type Route } from '@/server/platform/http/route';
import { settingsRoutes } from '@/server/platform/services/settings';
import { saveAgreement } from './filling';
import { removeScans, signAgreement } from './signing';
import { missingAgreements, stepsOn } from './steps';
import { templateRoutes } from './templates';

const to = (action: PermissionAction): Access => needs(permissionTo(action, projectAgreement));
const { create, update } = callsOf(projectAgreement);

export const agreementRoutes: Route[] = [
  ...settingsRoutes(agreementRules),
  ...templateRoutes,
  stagedRoute(create, to('Create'), (request) => saveAgreement(request, request.input)),
  stagedRoute(update, to('Edit'), (request) => saveAgreement(request, request.input)),
  route(calls.sign, to('Process'), signAgreement),
  route(calls.removeScans, to('Process'), removeScans),
  route(calls.getSteps, needs(projectAgreement.permission), async (context, { projectId }) => ({
    items: await stepsOn(context, projectId),
  })),
  route(calls.getMissing, to('Create'), async (context) => {
    const items = await missingAgreements(context);
    return { totalCount: items.length, items };
  }),
];
