import { randomUUID } from 'node:crypto';
import { issueToken } from '@/server/platform/identity/sign-in';
import { createTenant, createUnit } from '@/server/platform/identity/new-tenant';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { Client } from './client';
import { runtime, url } from './server';

export const PASSWORD = 'correct-horse-9';
export const DONATION = 'CapitalIncomeRecordFromDonation';
export const MATTER = 'MatterAuditForm';
export const PLATFORM = { 'Abp-PlatformMode': 'true' };

export const gift = (more = {}) => ({
  incomeDate: '2026-03-01',
  donatorName: '张三',
  incomeType: 'Transfer',
  totalIncomeMoney: 1000,
  ...more,
});

/**
 * A new tenant. Its people get their tokens directly, which saves hashing each password twice.
 * It pays partners without agreements, as an upgraded one does, unless it `needsAgreements`.
 */
export async function newFoundation({ needsAgreements = false } = {}) {
  const tenancyName = randomUUID();
  const { tenantId, adminId } = await createTenant(runtime, {
    tenancyName,
    name: '测试基金会',
    adminPassword: PASSWORD,
  });
  const clientOf = async (id: number) => new Client(url, await issueToken(runtime, tenantId, id), id);
  const admin = await clientOf(adminId);
  if (!needsAgreements) await admin.call('AgreementRules/DeleteSettings');
  const roles: any[] = (await admin.call('User/GetRoles')).items;

  return {
    tenantId,
    tenancyName,
    admin,
    clientOf,
    visitor: new Client(url).with({ 'Abp-TenantId': String(tenantId) }),
    role: (name: string) => ({ kind: 'Role', id: roles.find((role) => role.name === name).id }),
    addPartnerUnit: (name = '测试伙伴') =>
      inTenant(runtime, tenantId, (context) => createUnit(context, name, 'Partner')),

    /** The person's full name is 测 and the user name. */
    async hire(userName: string, roleNames: string[], more = {}) {
      const user = await admin.call('User/Create', {
        userName,
        surname: '测',
        name: userName,
        password: PASSWORD,
        isActive: true,
        roleNames,
        ...more,
      });
      return clientOf(user.id);
    },
    async changeUser({ id }: Client, changes: object) {
      return admin.call('User/Update', { ...(await admin.call('User/Get', { id })), ...changes });
    },
    async useFlow(hostType: string, nodes: object[]) {
      const flow = await admin.call('AuditFlow/Create', {
        desc: '测试流程',
        hostType,
        nodes: nodes.map((node, index) => ({ desc: `N${index + 1}`, ...node })),
      });
      return admin.call('AuditFlow/Active', { id: flow.id });
    },
  };
}
/** Tenant 1's first user, who manages the other tenants. */
export async function hostAdmin() {
  await inTenant(runtime, 1, ({ tx }) => tx.execute('update accounts set must_change_password = false'));
  return new Client(url, await issueToken(runtime, 1, 1), 1);
}

export type Foundation = Awaited<ReturnType<typeof newFoundation>>;

const node =
  (auditMode: string) =>
  (...people: Client[]) => ({ auditMode, subjects: people.map(({ id }) => ({ kind: 'User', id })) });
export const oneOf = node('AuditOne');
export const allOf = node('AuditAll');

export async function tasksOf(who: Client, hostId: string) {
  const { items } = await who.call('AuditInbox/GetAll', { box: 'Waiting', maxResultCount: 1000 });
  return items.filter((item: any) => item.hostId === hostId).map((item: any) => item.id);
}

/** One record, and the calls that move it. */
export async function file(applicant: Client, service: string, input: object) {
  const { id } = await applicant.call(`${service}/Create`, input);
  const get = () => applicant.call(`${service}/Get`, { id });
  return {
    id: id as string,
    get,
    phase: async () => (await get()).auditPhase,
    status: (who = applicant) => who.call(`${service}/GetStatus`, { audit: id }),
    logs: async (): Promise<any[]> => (await applicant.call(`${service}/GetLogs`, { id })).items,
    send: (who: Client, action: string, more = {}) => who.call(`${service}/${action}`, { id, ...more }),
    submit: (more = {}) => applicant.call(`${service}/StartAudit`, { id, ...more }),
    resubmit: (more = {}) => applicant.call(`${service}/Audit`, { id, action: 'Continue', ...more }),
    update: async (changes: object, who = applicant) => who.call(`${service}/Update`, { ...(await get()), ...changes }),
    async decide(who: Client, action: string, more = {}) {
      const [taskId] = await tasksOf(who, id);
      return who.call(`${service}/Audit`, { id, action, taskId, opinion: '意见', ...more });
    },
  };
}

export async function submitted(applicant: Client, service: string, input: object) {
  const record = await file(applicant, service, input);
  await record.submit();
  return record;
}
