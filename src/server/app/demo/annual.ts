import { addDays } from '@/domain/values/dates';
import { dutiesIn, markDone } from '@/server/finance/annual/calendar';
import { annualProfileType } from '@/server/finance/annual/profiles';
import { calendarStarts } from '@/server/finance/annual/tables';
import { relatedPartyType } from '@/server/finance/parties/parties';
import { unitType } from '@/server/organisations/units';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import { records } from '@/server/platform/writing/records';
import { madeUpCode } from './partners';
import type { Stage } from './stage';

const BOARD = [
  ['周明远', 'Chair', '示例科技有限公司董事长'],
  ['林静', 'SecretaryDirector', '本会专职'],
  ['吴思源', 'Director', '示例大学教授'],
  ['郑海', 'Director', '示例律师事务所律师'],
  ['冯悦然', 'Director', '示例商贸有限公司总经理'],
  ['韩青松', 'Supervisor', '示例会计师事务所合伙人'],
] as const;

/** A made-up registration and board. The worked year's duties are met, but for those of the last few days. */
export async function playAnnualReport(stage: Stage): Promise<void> {
  const [year, today] = [stage.workedYear, stage.daysAgo(0)];
  const start = stage.on(`${year}-01-01`);
  await stage.as('admin', ({ tx }) => tx.update(calendarStarts).set({ date: start }));
  await stage.create('finance', annualProfileType, {
    name: '登记信息和公开标准（虚构）',
    year,
    foundedDate: `${year - 8}-05-18`,
    recognisedDate: `${year - 8}-05-18`,
    supervisor: '示例省教育厅',
    originalFund: 2_000_000,
    staffCount: 5,
    website: 'https://example.org',
    hasTaxStatus: true,
    scope: '资助困难学生，支持乡村教育和社区养老服务。',
    majorDealing: 1_000_000,
    majorInvestment: 1_000_000,
    majorAssetChange: 200_000,
  });
  for (const [name, post, employer] of BOARD)
    await stage.create('secretary', relatedPartyType, {
      name,
      post,
      employer,
      relation: 'Manager',
      isSalaried: post === 'SecretaryDirector',
      startDate: `${year - 3}-05-18`,
    });
  await stage.create('secretary', relatedPartyType, {
    name: '示例科技有限公司',
    type: 'Organization',
    relation: 'Founder',
  });
  await stage.create('secretary', relatedPartyType, {
    name: '示例商贸有限公司',
    type: 'Organization',
    relation: 'Employer',
  });

  const { duties } = await stage.as('finance', (context) => dutiesIn(context, { from: start, to: addDays(today, -1) }));
  for (const [index, { id, dueDate }] of duties.entries()) {
    const doneDate = stage.on(addDays(dueDate, -7));
    await stage.as('finance', (context) =>
      markDone(context, { id, doneDate, link: `https://example.org/gongkai/${index + 1}` }),
    );
  }
}

/** What the annual report and the agreements say of the foundation. */
export async function registerFoundation(stage: Stage): Promise<void> {
  await stage.as('admin', async (context) =>
    records(context, unitType).update(await homeUnitId(context), {
      creditCode: madeUpCode(9),
      registrationAuthority: '示例省民政厅',
      principalName: '周明远',
      address: '示例市示例路 100 号',
    }),
  );
}
