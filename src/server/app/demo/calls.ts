import { applicantCalls } from '@/domain/calls/application';
import type { ExpertDesk } from '@/domain/calls/experts';
import { addDays } from '@/domain/values/dates';
import { act, beginAsPartner, readOwn, startAsGuest } from '@/server/calls/applying';
import { openCallType } from '@/server/calls/calls';
import { close, publish, startScoring } from '@/server/calls/commands';
import { addExpert } from '@/server/calls/experts';
import { declare, deskOf, score, sheetOf } from '@/server/calls/scoring';
import { screen } from '@/server/calls/screening';
import { only } from '@/server/platform/database/rows';
import { saveTemporary } from '@/server/platform/files/uploads';
import type { Transact } from '@/server/platform/http/route';
import { series } from '@/server/projects/tables';
import { madeUpCode } from './partners';
import type { Stage } from './stage';

// One call that is being scored, and one that anybody can apply to.

const CRITERIA = [
  { name: '需求真实', weight: 30, hint: '有调查，说得清谁需要、为什么' },
  { name: '方案可行', weight: 40, hint: '活动、人手和时间安排得开' },
  { name: '预算合理', weight: 30 },
];

const PARTNER = '示例社工服务中心（虚构）';
const APPLICANTS = [
  { name: PARTNER, project: '四点半课堂', money: 80_000, need: '流动儿童放学后无人照看' },
  { name: '示例青禾儿童服务中心（虚构）', project: '村小流动书箱', money: 60_000, need: '六所村小没有课外书' },
  { name: '示例江畔青少年社（虚构）', project: '暑期防溺水小队', money: 45_000, need: '沿江村庄暑假溺水多发' },
  { name: '示例山雀自然学校（虚构）', project: '家乡的一百种植物', money: 75_000, need: '寄宿生周末缺少活动' },
  { name: '示例启明文化工作室（虚构）', project: '乡村影像课', money: 80_000, need: '孩子很少有机会表达自己' },
];

/** Each expert's marks by project. A project that is left out is still to score, and `null` is a conflict. */
const EXPERTS: Record<string, Record<string, number[] | null>> = {
  许知秋: { 四点半课堂: [9, 8, 8], 村小流动书箱: [9, 9, 8], 暑期防溺水小队: [8, 6, 7], 家乡的一百种植物: [6, 7, 6] },
  吴晓岚: { 四点半课堂: null, 村小流动书箱: [8, 9, 9], 暑期防溺水小队: [9, 8, 8], 家乡的一百种植物: [9, 9, 8] },
  郑一川: { 四点半课堂: [8, 8, 7], 村小流动书箱: [9, 8, 8] },
};

async function openOne(stage: Stage, displayName: string, deadline: string, content: string): Promise<string> {
  const [first] = await stage.as('officer', ({ tx }) => tx.select().from(series).orderBy(series.id));
  const { id } = await stage.create('officer', openCallType, {
    displayName,
    projectSeriesId: first?.id,
    year: Number(deadline.slice(0, 4)),
    potMoney: 200_000,
    maxMoney: 80_000,
    deadline: `${deadline} 17:00`,
    resultDate: addDays(deadline, 30),
    content: `${content}\n\n申请条件：登记满一年的社会组织，每家一份申请。\n这是虚构的示例，不接受真实的申请。`,
    criteria: CRITERIA,
  });
  return (await stage.as('officer', (context) => publish(context, String(id)))).id;
}

async function apply(stage: Stage, callId: string, no: number, startDate: string): Promise<string> {
  const { name, project, money, need } = only(APPLICANTS.slice(no, no + 1));
  const isPartner = name === PARTNER;
  const transact: Transact = isPartner
    ? (work) => stage.as('partner', work)
    : await stage.asGuest(await stage.as('admin', (context) => startAsGuest(context, callId, name)));
  const id = await transact(async (context) =>
    isPartner ? beginAsPartner(context, callId) : (await readOwn(context)).application.id,
  );
  const profile = !isPartner && {
    displayName: name,
    creditCode: madeUpCode(no + 4),
    legalForm: 'SocialService',
    principalName: '示例负责人',
    mobilePhone: `1380000001${no}`,
    contactName: '示例联系人',
    contactMobilePhone: `1380000001${no}`,
    attachmentIds: [(await saveTemporary(transact, '登记证书（虚构）.txt', [Buffer.from('虚构的示例文件')])).id],
  };
  const answered = applicantCalls.submit.input.parse({
    ...profile,
    id,
    projectName: project,
    applyMoney: money,
    startDate,
    endDate: addDays(startDate, 270),
    background: `${need}。我们走访了当地的学校和家庭。`,
    goal: `用九个月办好“${project}”，让两百名孩子每周至少参加一次。`,
    targetGroup: '6 到 14 岁的儿童',
  });
  await transact((context) => act(context, 'Submit', answered));
  return id;
}

async function seat(stage: Stage, openCallId: string, name: string, conflictIds: string[]): Promise<Transact> {
  const { link } = await stage.as('officer', (context) =>
    addExpert(context, { openCallId, name, affiliation: '示例大学（虚构）' }),
  );
  const transact = await stage.asGuest(link.slice(link.indexOf('=') + 1));
  const { undeclared } = await transact(deskOf);
  await transact((context) => declare(context, { seenIds: undeclared.map(({ id }) => id), conflictIds }));
  return transact;
}

async function scoreAll(
  transact: Transact,
  { items }: ExpertDesk,
  given: Record<string, number[] | null>,
): Promise<void> {
  for (const { id, projectName } of items.filter((item) => given[item.projectName]))
    await transact(async (context) => {
      const { criteria } = await sheetOf(context, id);
      const marks = Object.fromEntries(criteria.map((one, index) => [one.id, given[projectName]?.[index] ?? 0]));
      await score(context, 'Submit', { id, marks, comment: '' });
    });
}

export async function playCalls(stage: Stage): Promise<void> {
  const opening = stage.daysAgo(40);
  const callId = await openOne(
    stage,
    '山花计划：乡村儿童课后支持',
    addDays(opening, 30),
    '资助陪伴乡村和流动儿童的小项目。',
  );
  stage.daysAgo(14);
  const ids: string[] = [];
  for (const no of APPLICANTS.keys()) ids.push(await apply(stage, callId, no, addDays(opening, 90)));

  stage.daysAgo(8);
  await stage.as('officer', (context) => close(context, callId));
  for (const id of ids) {
    const verdict =
      id === ids.at(-1) ? ({ verdict: 'Refuse', note: '登记还不满一年。' } as const) : ({ verdict: 'Accept' } as const);
    await stage.as('officer', (context) => screen(context, id, verdict));
  }
  await stage.as('officer', (context) => startScoring(context, callId));
  for (const [name, given] of Object.entries(EXPERTS)) {
    const conflictIds = ids.filter((_, no) => given[APPLICANTS[no]?.project ?? ''] === null);
    const transact = await seat(stage, callId, name, conflictIds);
    await scoreAll(transact, await transact(deskOf), given);
  }

  await openOne(
    stage,
    '邻里计划：社区助老小额资助',
    addDays(stage.daysAgo(3), 60),
    '资助为独居老人提供探访、助餐和陪诊的项目。',
  );
}
