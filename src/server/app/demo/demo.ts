import { addDays } from '@/domain/values/dates';
import { engagementType } from '@/server/finance/auditing/engagements';
import type { Runtime } from '@/server/platform/context';
import { createTenant } from '@/server/platform/identity/new-tenant';
import { userType } from '@/server/platform/identity/users';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { playActivities } from './activities';
import { playAnnualReport, registerFoundation } from './annual';
import { playApprovalSetUp } from './approval';
import { playBeneficiaries } from './beneficiaries';
import { playCalls } from './calls';
import { playCms } from './cms';
import { playDiscussions } from './discussions';
import { playFinance } from './finance';
import { playHelp } from './help';
import { playOffice } from './office';
import { addDemoPartner, playPartners } from './partners';
import { playPayroll } from './payroll';
import { DEMO_PASSWORD, demoPeople, type DemoUser } from './people';
import { playProjects } from './projects';
import { playReconciliation } from './reconciliation';
import { Stage } from './stage';
import { playVolunteers } from './volunteers';

/** A made-up foundation, with one person in each role and some months of work behind it. */
export async function createDemo(runtime: Runtime): Promise<void> {
  const adminPassword = runtime.settings.adminPassword ?? DEMO_PASSWORD;
  const { adminId } = await createTenant(runtime, {
    tenancyName: 'Default',
    name: '示例公益基金会（虚构）',
    adminPassword,
    isDemo: true,
  });
  const stage = new Stage(runtime);
  async function join(who: DemoUser, userId: number): Promise<void> {
    const caller = await callerWithId(runtime, userId);
    if (caller) stage.cast.set(who, caller);
  }

  await join('admin', adminId);
  stage.on(`${stage.workedYear}-01-01`);
  const partnerUnitId = await addDemoPartner(stage);
  for (const [userName, { role, ...names }] of Object.entries(demoPeople)) {
    const organizationUnitIds = role === '伙伴' ? [partnerUnitId] : undefined;
    const { id } = await stage.create('admin', userType, {
      userName,
      ...names,
      password: DEMO_PASSWORD,
      roleNames: [role],
      organizationUnitIds,
    });
    await join(userName as DemoUser, Number(id));
  }
  await registerFoundation(stage);
  await playPartners(stage, partnerUnitId);
  await playApprovalSetUp(stage);
  await playFinance(stage);
  const projectId = await playProjects(stage, partnerUnitId);
  await playCalls(stage);
  await playOffice(stage);
  await playBeneficiaries(stage, projectId, partnerUnitId);
  await playVolunteers(stage);
  await playCms(stage);
  await playPayroll(stage, projectId, partnerUnitId);
  await playHelp(stage);
  await playActivities(stage);
  await playReconciliation(stage);
  await playAnnualReport(stage);
  await playDiscussions(stage, partnerUnitId);
  await stage.create('finance', engagementType, {
    firm: '示例会计师事务所（虚构）',
    userId: stage.cast.get('auditor')?.userId,
    fromYear: stage.workedYear,
    toYear: stage.workedYear,
    endDate: addDays(stage.daysAgo(1), 366),
  });
}
