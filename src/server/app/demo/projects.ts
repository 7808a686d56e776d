import { monthlyTypes } from '@/server/projects/monthly';
import { advance, projectOf } from '@/server/projects/projects';
import { monitoringType, progressType } from '@/server/projects/reports';
import { seriesType } from '@/server/projects/series';
import type { Stage } from './stage';

import { applicationType } from '@/server/finance/spending/applications';
import { budgetOf } from '@/server/projects/versions';
import { concludeAgreement, sealAgreement } from './agreements';
import { playBudget } from './budget';
import { Director } from './director';
import { playWorkedYear } from './worked-year';

/** Returns the internal project, which the children are enrolled in. */
export async function playProjects(stage: Stage, partnerUnitId: number): Promise<string> {
  const director = new Director(stage);
  const { ago } = director;
  stage.daysAgo(238);
  const seriesNamed = async (title: string, parentId?: string): Promise<string> =>
    String((await stage.create('officer', seriesType, { title, parentId, isPublicShow: true })).id);
  const education = await seriesNamed('乡村教育');
  const [reading, elderly] = [await seriesNamed('阅读推广', education), await seriesNamed('社区助老')];
  await playBudget(stage, { education, reading, elderly });
  const stipends = await playWorkedYear(director, education, partnerUnitId);

  const library = await director.propose('External', {
    displayName: '村小图书角',
    projectSeriesId: reading,
    period: [100, -80],
    progressDue: 40,
    budget: [150_000, 30_000],
    instalments: [
      [-3, 90_000, '进展报告通过'],
      [-50, 90_000, '20 个图书角全部建成'],
    ],
    goal: '为 20 个班级建起图书角。',
  });
  await concludeAgreement(stage, { projectId: library });
  await director.recap('External', library, [100, 70]);
  await director.file(42, 'partner', progressType, {
    projectId: library,
    endDate: ago(45),
    content: '<p>已建成 12 个图书角。</p>',
  });
  const findings = {
    title: '期中走访',
    members: '王磊',
    findings: '两个班级的借阅登记不完整。',
    rectification: '请补齐借阅登记。',
    rectifyDueDate: ago(-5),
  };
  await director.file(
    20,
    'officer',
    monitoringType,
    { ...findings, projectId: library, monitoringType: 'Visit', riskLevel: 'Low' },
    ['secretary'],
  );

  const [books] = await stage.as('partner', (context) => budgetOf(context, library));
  await director.file(
    1,
    'partner',
    applicationType,
    {
      projectId: library,
      displayName: '第一期用款',
      purpose: '购买图书和书架。',
      items: [{ budgetItemId: books?.id, money: 90_000 }],
    },
    [],
  );

  const camp = await director.propose('External', {
    displayName: '暑期科学营',
    projectSeriesId: education,
    period: [130, 100],
    budget: [68_000, 12_000],
    goal: '办两期科学营。',
  });
  await concludeAgreement(stage, { projectId: camp });
  await director.recap('External', camp, [130, 100]);
  await director.summarise(62, camp);

  const meals = await director.propose('External', {
    displayName: '独居老人助餐',
    projectSeriesId: elderly,
    period: [50, -130],
    progressDue: 4,
    budget: [210_000, 50_000],
    goal: '为 80 位老人送午餐。',
  });
  stage.daysAgo(3);
  await sealAgreement(stage, { projectId: meals, extraTerms: '乙方须为送餐员购买意外伤害保险。' });
  await director.file(
    2,
    'partner',
    monthlyTypes.External.plan,
    { projectId: meals, date: ago(2), tasks: [{ content: '新增一个送餐点', owner: '何青', plannedMoney: 18_000 }] },
    [],
  );

  const safety = await director.propose('External', {
    displayName: '社区儿童安全课',
    projectSeriesId: education,
    period: [0, -150],
    budget: [48_000, 12_000],
    instalments: [
      [-7, 40_000, '签订协议'],
      [-90, 20_000, '第一期结算通过'],
    ],
    goal: '在 10 个社区开设安全课。',
  });
  await concludeAgreement(stage, { projectId: safety });

  const choir = await director.propose('External', {
    displayName: '社区老年合唱团',
    projectSeriesId: elderly,
    period: [90, -30],
    budget: [24_000, 6000],
    goal: '每周排练一次。',
  });
  const closeDate = stage.daysAgo(85);
  await stage.as('secretary', async (context) =>
    advance(context, await projectOf(context, choir), 'Terminate', {
      closeDate,
      terminationReason: '场地无法落实，双方同意终止。',
    }),
  );
  return stipends;
}
