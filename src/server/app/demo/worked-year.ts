import { daysBetween } from '@/domain/values/dates';
import { agreementType } from '@/server/finance/donors/agreements';
import { donorsNamed } from '@/server/finance/income/donors';
import { applicationType } from '@/server/finance/spending/applications';
import { expenseType } from '@/server/finance/spending/expenses';
import { refundType } from '@/server/finance/spending/refunds';
import { settlementType } from '@/server/finance/spending/settlements';
import { inventoryInType, inventoryOutType } from '@/server/office/inventory';
import { getRecord } from '@/server/platform/records/get';
import { records } from '@/server/platform/writing/records';
import { changeType } from '@/server/projects/changes';
import { diligenceType } from '@/server/projects/diligence';
import { intentionType } from '@/server/projects/intentions';
import { projectInviteType } from '@/server/projects/invites';
import { projectOf, projectType } from '@/server/projects/projects';
import { proposalTypes } from '@/server/projects/proposals';
import { closeType, progressType } from '@/server/projects/reports';
import { resultType } from '@/server/projects/results';
import { budgetOf } from '@/server/projects/versions';
import { concludeAgreement } from './agreements';
import { Bookkeeper } from './bookkeeper';
import { addAlbum } from './cms';
import { BOTH, type Director } from './director';
import type { Filed } from './stage';

// One whole year, with a grant from invitation to closing and a project of the foundation's own.
// tests/api/worked-year.test.ts plays the same year, and has its figures.

const COMPANY = '示例科技有限公司';

interface Year {
  director: Director;
  books: Bookkeeper;
  projectSeriesId: string;
  fundId: string;
  /** Of a day of the year, `MM-DD`. */
  ago: (day: string) => number;
}

const linesOf = async (
  { director }: Year,
  projectId: string,
  amounts: number[],
): Promise<{ budgetItemId: string; money?: number }[]> =>
  (await director.stage.as('finance', (context) => budgetOf(context, projectId))).map(({ id }, index) => ({
    budgetItemId: id,
    money: amounts[index],
  }));

async function fund({ director, fundId }: Year, projectId: string, contractNo: string | null): Promise<void> {
  await director.stage.as('finance', async (context) =>
    records(context, projectType).set(await projectOf(context, projectId), { fundId, contractNo }),
  );
}

async function signAgreement({ director, fundId }: Year, agreementNo: string): Promise<void> {
  const { stage } = director;
  const year = stage.workedYear;
  await stage.create('finance', agreementType, {
    name: '乡村教育两年捐赠协议',
    agreementNo,
    donorId: (await stage.as('finance', (context) => donorsNamed(context, [COMPANY]))).get(COMPANY),
    fundId,
    signDate: `${year}-01-20`,
    instalments: [
      { dueDate: `${year}-02-28`, money: 2_000_000, note: '第一年' },
      { dueDate: director.ago(-60), money: 1_000_000, note: '第二年，收到年度报告后支付' },
    ],
    reports: [
      { name: '半年报告', dueDate: `${year}-07-31`, sentDate: `${year}-07-28` },
      { name: '年度报告', dueDate: director.ago(-10) },
    ],
  });
}

async function awardGrant(year: Year, organizationUnitId: number): Promise<string> {
  const { director, books, projectSeriesId, ago } = year;
  const { stage } = director;
  const [displayName, goal] = ['乡村儿童课后陪伴', '在六所村小开办课后课堂。'];
  const [deadline, startDate, endDate] = ['03-20', '04-01', '11-30'].map(books.on);
  books.on('03-02');
  const invite = await stage.create('officer', projectInviteType, {
    displayName,
    organizationUnitId,
    projectSeriesId,
    year: stage.workedYear,
    deadline,
    maxMoney: 600_000,
  });
  const letter = await director.file(ago('03-06'), 'partner', intentionType, {
    startDate,
    endDate,
    goal,
    applyMoney: 600_000,
    background: '留守儿童课后无人照看。',
    targetGroup: '小学生约 300 人',
    projectInviteId: String(invite.id),
    contactName: '何青',
    contactMobilePhone: '13800000000',
  });
  const visit = {
    organizationUnitId,
    startDate: books.on('03-10'),
    endDate: books.on('03-11'),
    place: '机构办公室',
    members: '王磊、陈晓芸',
    orgInfo: '证照齐全，有五名全职社工。',
    omnibusOpinion: '财务制度健全。',
  };
  await director.file(ago('03-12'), 'officer', diligenceType, { ...visit, conclusion: 'Passed' }, ['secretary']);
  const projectId = await director.propose('External', {
    displayName,
    projectSeriesId,
    goal,
    intentionId: String(letter.id),
    period: [ago('04-01'), ago('11-30')],
    progressDue: ago('07-15'),
    budget: [400_000, 200_000],
  });
  await fund(year, projectId, `ZZ-${stage.workedYear}-01`);
  books.on('03-30');
  await concludeAgreement(stage, { projectId });
  return projectId;
}

async function raiseBudget({ director: { stage }, books }: Year, projectId: string): Promise<void> {
  const endDate = books.on('12-15');
  books.on('08-10');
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
    await records(context, proposalTypes.External).update(copyId, { endDate, budgetItems: raised });
  });
  await stage.approve('partner', change, BOTH);
  books.on('08-14');
  await concludeAgreement(stage, { projectId, changeId: String(change.id) });
}

async function runGrant(year: Year, projectId: string): Promise<void> {
  const { director, books, ago } = year;
  const { stage } = director;
  async function instalment(day: string, name: string, amounts: number[]): Promise<Filed> {
    const items = await linesOf(year, projectId, amounts);
    const input = { projectId, displayName: `${name}用款`, purpose: '课程物料和社工薪酬。', items };
    const applied = await director.file(ago(day), 'partner', applicationType, input, BOTH);
    // It carries the application's approval.
    await books.pay(day, await books.takeUp(day, expenseType, []));
    return applied;
  }
  async function settle(
    day: string,
    applied: Filed,
    period: string[],
    amounts: number[],
    balanceHandling: 'CarryOver' | 'Refund',
  ): Promise<void> {
    const [startDate, endDate] = period.map(books.on);
    const input = {
      partnerCapitalApplyId: String(applied.id),
      displayName: `至 ${endDate} 的结算`,
      startDate,
      endDate,
      balanceHandling,
    };
    const details = await linesOf(year, projectId, amounts);
    await director.file(ago(day), 'partner', settlementType, { ...input, details }, ['officer', 'finance']);
  }

  const first = await instalment('04-10', '第一期', [200_000, 100_000]);
  await director.file(ago('07-20'), 'partner', progressType, {
    projectId,
    endDate: books.on('06-30'),
    content: '<p>六所村小的课堂都已开班。</p>',
  });
  await settle('07-21', first, ['04-01', '06-30'], [185_000, 95_000], 'CarryOver');
  await raiseBudget(year, projectId);
  const second = await instalment('09-10', '第二期', [250_000, 100_000]);
  await director.recap('External', projectId, [ago('04-01'), ago('11-30')]);
  await settle('12-16', second, ['07-01', '12-15'], [255_000, 100_000], 'Refund');
  await books.takeUp('12-16', refundType);
  await director.summarise(ago('12-17'), projectId);
  const closing = {
    projectId,
    score: 92,
    evaluation: '目标全部达成，建议继续合作。',
    surplusHandling: '结余已退回乡村教育基金。',
  };
  await director.file(ago('12-18'), 'officer', closeType, { ...closing, completion: 'AllComplete' }, [
    'secretary',
    'secretary',
  ]);
  await stage.create('officer', resultType, {
    projectId,
    publicSummary: '<p>七所村小的 340 名孩子有了课后课堂（虚构）。</p>',
  });
  await addAlbum(stage, { name: '课后课堂走访', projectId }, ['上学的路', '操场', '放学']);
  await stage.as('officer', async (context) =>
    records(context, projectType).set(await projectOf(context, projectId), { isPublicShow: true }),
  );
}

async function runStipends(year: Year): Promise<string> {
  const { director, books, projectSeriesId, fundId, ago } = year;
  const { stage } = director;
  const projectId = await director.propose('Internal', {
    displayName: '山区助学金',
    projectSeriesId,
    period: [ago('05-10'), ago('12-31') - 365],
    budget: [500_000],
    goal: '资助 100 名学生。',
  });
  await fund(year, projectId, null);
  await books.receive('05-12', {
    donatorName: '示例文具厂',
    donatorType: 'Organization',
    incomeType: 'Material',
    bankAccount: null,
    totalIncomeMoney: 80_000,
    goods: [{ goods: '书包', quantity: 1000, unit: '个', unitPrice: 80, valuationBasis: '出厂发票' }],
    capitalProperty: 'Finite',
    fundId,
  });
  const { id } = await books.takeUp('05-12', inventoryInType);
  const { items: bags } = await stage.as('finance', (context) => getRecord(context, inventoryInType, id));
  const cost = { projectId, expenseType: 'BusinessActivityCost', payeeName: '示例县教育局（代发）' } as const;
  const issue = { projectId, recipient: '示例小学', items: [{ inventoryInItemId: bags?.[0]?.id, quantity: 600 }] };
  await director.file(ago('06-16'), 'staff', inventoryOutType, { ...issue, purpose: 'Distribute' }, ['secretary']);
  await books.approveExpense('12-18', {
    ...cost,
    summary: '寒假生活补助',
    items: await linesOf(year, projectId, [50_000]),
  });
  await director.recap('Internal', projectId, [ago('05-10'), ago('10-31')]);
  return projectId;
}

/** Returns the internal project, whose stipends are paid once it has its children. */
export async function playWorkedYear(
  director: Director,
  projectSeriesId: string,
  partnerUnitId: number,
): Promise<string> {
  const { stage, today } = director;
  const books = new Bookkeeper(stage);
  const fundId = await books.openBooks();
  const year = {
    director,
    books,
    projectSeriesId,
    fundId,
    ago: (day: string) => daysBetween(`${stage.workedYear}-${day}`, today),
  };
  const agreementNo = `JZXY-${stage.workedYear}-01`;
  await books.receive('02-10', {
    donatorName: COMPANY,
    donatorType: 'Organization',
    agreementNo,
    donatorBankAccount: '6222000000000001234',
    totalIncomeMoney: 2_000_000,
    capitalProperty: 'Finite',
    fundId,
  });
  await signAgreement(year, agreementNo);
  await runGrant(year, await awardGrant(year, partnerUnitId));
  await books.runOffice();
  return runStipends(year);
}
