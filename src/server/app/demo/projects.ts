import type { Declaration, Input } from '@/domain/records/declaration';
import { addDays, daysBetween, lastDayOf, monthsOf } from '@/domain/values/dates';
import type { RecordType } from '@/server/platform/context';
import { getRecord } from '@/server/platform/records/read';
import { updateRecord } from '@/server/platform/records/write';
import { changeType } from '@/server/projects/changes';
import { diligenceType } from '@/server/projects/diligence';
import { intentionType, projectInviteType } from '@/server/projects/intentions';
import { monthlyTypes } from '@/server/projects/monthly';
import { advance, changeProject, projectOf } from '@/server/projects/projects';
import { proposalTypes } from '@/server/projects/proposals';
import { closeType, monitoringType, progressType, summaryType } from '@/server/projects/reports';
import { resultType } from '@/server/projects/results';
import { seriesType } from '@/server/projects/series';
import type { DemoUser } from './people';
import type { Filed, Stage } from './stage';

const BOTH: DemoUser[] = ['officer', 'secretary'];

interface Plan {
  displayName: string;
  projectSeriesId: string;
  /** Days ago. */
  period: [start: number, end: number];
  progressDue?: number;
  budget: [activity: number, staff: number];
  goal: string;
  intentionId?: string;
}

/** Plays projects on a clock that is set back. Days count back from today. */
class Director {
  readonly today: string;

  constructor(readonly stage: Stage) {
    this.today = stage.daysAgo(0);
  }

  ago = (days: number): string => addDays(this.today, -days);

  async file<D extends Declaration>(
    days: number,
    who: DemoUser,
    type: RecordType<D>,
    input: Input<D>,
    reviewers: DemoUser[] = ['officer'],
  ): Promise<Filed> {
    this.stage.daysAgo(days);
    const filed = await this.stage.create(who, type, input);
    await this.stage.approve(who, filed, reviewers);
    return filed;
  }

  async propose(
    kind: 'External' | 'Internal',
    { period: [start, end], budget, progressDue, ...plan }: Plan,
  ): Promise<string> {
    const proposal = {
      ...plan,
      year: Number(this.ago(start).slice(0, 4)),
      startDate: this.ago(start),
      endDate: this.ago(end),
      background: '示例县的孩子们课后缺少陪伴和学习资源（虚构）。',
      budgetItems: [
        { itemName: '课程与物料', expenseCategory: 'ActivityCost' as const, money: budget[0] },
        { itemName: '社工薪酬', expenseCategory: 'PersonnelSalary' as const, money: budget[1] },
      ],
      indicators: [{ name: '服务儿童', target: 300, unit: '人' }],
      phases: progressDue === undefined ? [] : [{ stage: 'ProgressReport' as const, dueDate: this.ago(progressDue) }],
    };
    return String(
      (
        await this.file(
          Math.max(start + 6, 1),
          kind === 'External' ? 'partner' : 'staff',
          proposalTypes[kind],
          proposal,
          BOTH,
        )
      ).id,
    );
  }

  /** The monthly summaries that fell due in the period, each filed two days after its month. */
  async recap(kind: 'External' | 'Internal', projectId: string, [start, end]: Plan['period']): Promise<void> {
    for (const date of monthsOf(this.ago(start), this.ago(end))) {
      const days = daysBetween(lastDayOf(date), this.today) - 2;
      const tasks = [{ content: '开展本月活动', completion: 'AllComplete' as const, result: '共 8 场' }];
      if (days > 0)
        await this.file(days, kind === 'External' ? 'partner' : 'staff', monthlyTypes[kind].recap, {
          projectId,
          date,
          tasks,
          serviceCount: 240,
        });
    }
  }

  summarise(days: number, projectId: string): Promise<Filed> {
    return this.file(days, 'partner', summaryType, {
      projectId,
      content: '<p>各项活动按计划完成。</p>',
      selfAssessment: '达到了预期的目标。',
    });
  }
}

/** From invitation to closing, with a late report and a change on the way. */
async function playWholeLife(director: Director, projectSeriesId: string, organizationUnitId: number): Promise<void> {
  const { stage, ago } = director;
  const [displayName, year] = ['乡村儿童课后陪伴', Number(stage.daysAgo(236).slice(0, 4))];
  const invite = await stage.create('officer', projectInviteType, {
    displayName,
    organizationUnitId,
    projectSeriesId,
    year,
    deadline: ago(220),
    maxMoney: 600_000,
  });
  const idea = {
    startDate: ago(215),
    endDate: ago(75),
    applyMoney: 600_000,
    background: '留守儿童课后无人照看。',
    goal: '在六所村小开办课后课堂。',
    targetGroup: '小学生约 300 人',
  };
  const letter = await director.file(232, 'partner', intentionType, {
    ...idea,
    projectInviteId: String(invite.id),
    contactName: '何青',
    contactMobilePhone: '13800000000',
  });
  const visit = {
    organizationUnitId,
    startDate: ago(229),
    endDate: ago(228),
    place: '机构办公室',
    members: '王磊、陈晓芸',
    orgInfo: '证照齐全，有五名全职社工。',
    omnibusOpinion: '财务制度健全。',
  };
  await director.file(227, 'officer', diligenceType, { ...visit, conclusion: 'Passed' }, ['secretary']);

  const projectId = await director.propose('External', {
    displayName,
    projectSeriesId,
    intentionId: String(letter.id),
    period: [215, 75],
    progressDue: 150,
    budget: [400_000, 200_000],
    goal: idea.goal,
  });
  await director.file(145, 'partner', progressType, {
    projectId,
    endDate: ago(150),
    content: '<p>六所村小的课堂都已开班。</p>',
  });

  stage.daysAgo(120);
  const change = await stage.create('partner', changeType, {
    sourceProjectId: projectId,
    displayName: '增加一所学校',
    reason: '邻村小学希望加入，需要追加活动费用并顺延半个月。',
  });
  await stage.as('partner', async (context) => {
    const copyId = String(change.dto.targetExternalProjectId);
    const { budgetItems } = await getRecord(context, proposalTypes.External, copyId);
    const raised = budgetItems?.map((line, index) =>
      Object.assign(line, { money: index === 0 ? 45_000_000 : 20_000_000 }),
    );
    await updateRecord(context, proposalTypes.External, copyId, null, { endDate: ago(60), budgetItems: raised });
  });
  await stage.approve('partner', change, BOTH);

  await director.recap('External', projectId, [215, 60]);
  await director.summarise(26, projectId);
  await director.file(
    14,
    'officer',
    closeType,
    { projectId, completion: 'AllComplete', score: 92, evaluation: '目标全部达成，建议继续合作。' },
    ['secretary', 'secretary'],
  );
  await stage.create('officer', resultType, {
    projectId,
    publicSummary: '<p>七所村小的 340 名孩子有了课后课堂（虚构）。</p>',
  });
  await stage.as('officer', async (context) =>
    changeProject(context, await projectOf(context, projectId), { isPublicShow: true }),
  );
}

/** Returns the internal project, which the office's goods go to. */
export async function playProjects(stage: Stage, partnerUnitId: number): Promise<string> {
  const director = new Director(stage);
  const { ago } = director;
  stage.daysAgo(238);
  const seriesNamed = async (title: string, parentId?: string): Promise<string> =>
    String((await stage.create('officer', seriesType, { title, parentId, isPublicShow: true })).id);
  const education = await seriesNamed('乡村教育');
  const [reading, elderly] = [await seriesNamed('阅读推广', education), await seriesNamed('社区助老')];
  await playWholeLife(director, education, partnerUnitId);

  const library = await director.propose('External', {
    displayName: '村小图书角',
    projectSeriesId: reading,
    period: [100, -80],
    progressDue: 40,
    budget: [150_000, 30_000],
    goal: '为 20 个班级建起图书角。',
  });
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

  const camp = await director.propose('External', {
    displayName: '暑期科学营',
    projectSeriesId: education,
    period: [130, 100],
    budget: [68_000, 12_000],
    goal: '办两期科学营。',
  });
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
  await director.file(
    2,
    'partner',
    monthlyTypes.External.plan,
    { projectId: meals, date: ago(2), tasks: [{ content: '新增一个送餐点', owner: '何青', plannedMoney: 18_000 }] },
    [],
  );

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

  const stipends = await director.propose('Internal', {
    displayName: '山区助学金',
    projectSeriesId: education,
    period: [70, -200],
    budget: [450_000, 50_000],
    goal: '资助 100 名学生。',
  });
  await director.recap('Internal', stipends, [70, 40]);
  return stipends;
}
