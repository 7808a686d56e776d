import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, LEADERS, MANAGERS, OFFICERS, writtenBy } from '@/domain/pages/access';
import { recordPage, type Pages } from '@/domain/pages/page';
import { applicationStatuses, callApplication } from './application';
import { callDecision } from './decision';
import { callStatuses, openCall } from './open-call';

export const callPages = {
  call: recordPage(openCall, '/project/openCall/list', {
    roles: MANAGERS,
    actions: { ...writtenBy(OFFICERS), RunCall: OFFICERS },
    names: ['Calls', 'Convocatorias', '公募一覧'],
  }),
  application: recordPage(callApplication, '/project/callApplication/list', {
    scopes: BOTH,
    roles: [...MANAGERS, '伙伴'],
    actions: { Create: ['伙伴'], Edit: ['伙伴'], Export: MANAGERS },
    names: ['Applications to calls', 'Candidaturas', '公募への申請'],
  }),
  decision: recordPage(callDecision, '/project/callDecision/list', {
    roles: MANAGERS,
    actions: { ...writtenBy(OFFICERS), Export: MANAGERS, Audit: LEADERS },
    names: ['Award decisions', 'Resoluciones', '助成決定'],
  }),
} satisfies Pages;

export const callMenu: PageDefinition = {
  name: 'Pages.OpenCalls',
  label: '公开征集',
  icon: 'folder',
  scopes: BOTH,
  names: ['Open calls', 'Convocatorias abiertas', '公募'],
  children: Object.values(callPages),
  tabs: 'all',
  isInserted: true,
};

export const callEnums = { CallApplicationStatus: applicationStatuses, OpenCallStatus: callStatuses };
