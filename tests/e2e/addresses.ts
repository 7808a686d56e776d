// Turns every screen of the router into an address that shows one of the demo's records.
import { features, screens } from '@/app/features';
import { financeImport } from '@/domain/finance/cutover';
import type { Declaration } from '@/domain/records/declaration';
import type { Screen } from '@/ui/feature';
import type { Client } from '../support/client';
import { workbookOf } from '../support/cutover';
import { EXPENSE } from '../support/finance-samples';
import { sampleOf } from '../support/samples';

const permissionOf = ({ permission, parent }: Screen) =>
  permission ?? screens.find(({ path }) => path === parent)?.permission;

export async function screensOpenTo(who: Client): Promise<Screen[]> {
  const { permissions } = await who.call('Session/GetCurrentLoginInformations');
  return screens.filter((screen) => [undefined, ...permissions].includes(permissionOf(screen)));
}

export const publicPaths = features.flatMap(({ publicScreens = [] }) => publicScreens.map(({ path }) => path));

/** The service whose record a screen's id names, where its `shows`, or that of a screen beside it, does not say. */
const SERVICES: [path: RegExp, service: string, filter?: object][] = [
  [/flowDefinition/, 'AuditFlow'],
  [/cms\/category/, 'CmsCategory'],
  [/cms\/anchor/, 'CmsAnchor'],
  [/cms\/swiper/, 'Swiper'],
  [/cms\/friendLink/, 'CmsFriendLink'],
  [/photo-list/, 'Album'],
  [/cms\/news/, 'CmsContent', { status: 'Published' }],
  [/expenseRecord\/change/, EXPENSE, { auditPhase: 'Approved' }],
  [/fund\/statement/, 'Fund'],
  [/donor\/(statement|thanks|report)/, 'Donor', { name: '示例科技' }],
  [/form\/(usage|dataDetail)/, 'CustomForm', { formType: 'General' }],
  [/volunteer\/certificate/, 'Volunteer'],
  [/trainRecord/, 'Train'],
  [/SchoolServiceRecord/, 'BeneficiaryServiceRecord'],
  [/editProject/, 'ExternalProject'],
  [/editInternalProject/, 'InternalProject'],
  [/WithoutLayout/, 'ExternalProject'],
  [/internalProjectPhases/, 'Project', { projectType: 'Internal' }],
  [/externalProjectPhases|projectDetailReport|:(source)?projectId/i, 'Project', { projectType: 'External' }],
];

const takesId = ({ path, shows }: Screen): boolean =>
  /:\w*id\b/i.test(path) ||
  shows !== undefined ||
  (/\/(edit|detail|dataDetail)$/.test(path) && path !== '/organization/detail');

const recordOf = (screen: Screen): Declaration | undefined =>
  screen.shows ?? screens.find(({ shows, parent }) => shows && parent === screen.parent)?.shows;

const listed = async (who: Client, service: string, filter = {}): Promise<any[]> =>
  (await who.call(`${service}/GetAll`, { ...filter, maxResultCount: 100 })).items;

/** Makes a draft of each type that the demo has none of, and an import's report. */
export async function fillGaps(admin: Client): Promise<Record<string, string>> {
  const first = async (service: string, filter?: object) => (await listed(admin, service, filter))[0].id;
  const [accounts, partnerId] = [
    await listed(admin, 'BankAccount'),
    await first('OrganizationUnit', { organizationType: 'Partner' }),
  ];
  const projectId = await first('Project', { projectType: 'Internal' });
  const needs: Record<string, object> = {
    diligenceNotice: { organizationUnitId: partnerId, hostId: String(partnerId) },
    bankChange: { organizationUnitId: partnerId, payeeBankAccount: '6222000011112222' },
    internalPlan: { projectId, date: (await admin.call('Project/Get', { id: projectId })).endDate },
    internalSummary: { projectId, year: 2020 },
    yearEndSummary: { year: 2020 },
    transfer: { fromAccountId: accounts[0].id, toAccountId: accounts[1].id },
    expenseChange: { recordId: await first(EXPENSE, { auditPhase: 'Approved' }) },
  };
  const workbook = workbookOf({
    账户: [
      ['名称', '账号', '余额'],
      ['样例账户', '7001', 5],
    ],
  });
  await admin.upload(`${financeImport.service}/Import`, { 'a.xlsx': workbook }, { cutoverDate: '2000-06-30' });
  for (const { shows: record } of screens) {
    if (record && (await listed(admin, record.service)).length === 0)
      await admin.call(`${record.service}/Create`, { ...sampleOf(record, { admin }), ...needs[record.name] });
  }
  const report = async (service: string, text: string) =>
    (await admin.upload(`${service}/Import`, { 'a.csv': text })).reportName;
  return {
    '/partnerInvite/index': await report('PartnerInvite', '机构,手机\n样例,错'),
    '/ou/users': await report('User', '姓名,手机\n样例,错'),
    '/organization/list': await report('OrganizationUnit', '机构名称,手机\n样例,错'),
  };
}

/** Undefined where this person has no record for the screen to show. `admin` finds those that others cannot list. */
export async function addressOf(screen: Screen, who: Client, admin: Client, reports: Record<string, string> = {}) {
  const path = screen.path
    .replace(':type', screen.path.includes('ServiceRecord') ? 'person' : 'external')
    .replace(':reportName', reports[screen.parent ?? ''] ?? '');
  if (path.includes(':hostType')) {
    const [task] = (await who.call('AuditInbox/GetAll', { box: 'Mine' })).items;
    const service = screens.find(({ shows }) => shows?.approval?.matterType === task.hostType)?.shows?.service;
    const { flowId } = await who.call(`${service}/GetStatus`, { audit: task.hostId });
    return path.replace(':hostType', task.hostType).replace(':hostId', task.hostId).replace(':auditFlowId', flowId);
  }
  if (!takesId(screen)) return path;
  if (path.startsWith('/finance/books/voucher'))
    return path.replace(':id', (await who.call('Books/GetVouchers', { year: 2026 })).items.at(-1).id);
  if (path.startsWith('/organization/profile'))
    return path.replace(':id', (await who.call('Session/GetCurrentLoginInformations')).organizationUnit.id);
  const [, service = recordOf(screen)?.service, filter] = SERVICES.find(([pattern]) => pattern.test(screen.path)) ?? [];
  if (!service) throw new Error(`Say in tests/e2e/addresses.ts which record ${screen.path} shows`);
  const items = await listed(/news|usage/.test(path) ? admin : who, service, filter);
  const item = (/edit/i.test(path) && items.find(({ auditPhase }) => auditPhase === 'Draft')) || items[0];
  return item && (/:\w+/.test(path) ? path.replace(/:\w+/, item.id) : `${path}?id=${item.id}`);
}
