import { afterEach, describe, expect, test } from 'vitest';
import { callApplication } from '@/domain/calls/application';
import { tendCalls } from '@/server/calls/upkeep';
import { jobRun } from '@/server/platform/jobs/job';
import { answersOf, callOf, publishedCall, scoredCall } from '../support/calls';
import { file, PASSWORD, submitted } from '../support/foundation';
import { say } from '../support/messages';
import { passAll, UNIT } from '../support/partners';
import { projectCast } from '../support/project-cast';
import { proposalOf } from '../support/projects';
import { rowsOf } from '../support/samples';
import { clock, runtime } from '../support/server';
import { rowsOfTenant } from '../support/tenant-rows';

const { foundation, officer, secretary, unitId, projectSeriesId, cast } = await projectCast();
const { admin, tenantId } = foundation;
const DECISION = 'CallDecision';
const open = (more = {}) => publishedCall(officer, callOf(projectSeriesId, more));
const scored = (names: string[], more = {}) => scoredCall(officer, callOf(projectSeriesId, more), names);
const decided = async (input: object) => {
  const decision = await submitted(officer, DECISION, input);
  await decision.decide(secretary, 'Pass');
  return decision;
};
const tend = () => tendCalls.run(jobRun(runtime, tenantId), null);
const partnerNames = async () =>
  (await officer.call(`${UNIT}/GetAll`, { maxResultCount: 1000 })).items.map(({ displayName }: any) => displayName);
afterEach(() => void (clock.time = null));

describe('an expert', () => {
  test('declares before reading, sees no name or other score, and an unscored criterion is no zero', async () => {
    const call = await open({ hidesNames: true });
    const first = await call.apply('山花社', {
      projectName: '山花社的图书角',
      goal: '田 小花带队，电话 138 0000 0002',
    });
    const second = await call.apply('青草社');
    await call.screen('Accept', [first.id, second.id]);
    const [qian, sun] = [await call.addExpert('钱'), await call.addExpert('孙')];
    expect(await qian.desk()).toMatchObject({ closedBecause: expect.stringContaining('还没有开始'), undeclared: [] });
    await call.startScoring();
    expect(await qian.desk()).toMatchObject({ items: [], undeclared: [{ name: '青草社' }, { name: '山花社' }] });
    const { undeclared } = await qian.desk();
    expect(JSON.stringify(undeclared)).not.toMatch(new RegExp(`${first.id.slice(0, 8)}|${second.id.slice(0, 8)}`));
    await qian.declare(undeclared[0].id);
    await sun.declare();
    await sun.score(() => [7, 7, 7]);

    const [{ id }, ...others] = (await qian.desk()).items;
    const sheet = await qian.who.call('CallReview/Get', { id });
    expect([others, sheet.marks, sheet.score]).toEqual([[], {}, null]);
    expect(JSON.stringify(sheet)).not.toMatch(new RegExp(`山花社|小花|0000 0002|证书|孙|${first.id}`));
    const [need, plan, budget] = sheet.criteria.map((one: any) => one.id);
    const send = (action: string, marks: object) =>
      qian.who.call(`CallReview/${action}`, { id, marks, comment: '草稿' });
    await send('Save', { [need]: 10, [plan]: 0 });
    await expect(send('Submit', { [need]: 10, [plan]: 0 })).rejects.toThrow('“预算”还没有打分');
    await expect(send('Save', { [need]: 11 })).rejects.toThrow('不能大于 10');
    const ranking = async () =>
      (await call.send('GetRanking')).items.map((row: any) => [row.organizationName, row.mean, row.missingCount]);
    expect(await ranking()).toEqual([
      ['山花社', 70, 1],
      ['青草社', 70, 1],
    ]);
    expect(JSON.stringify(await officer.call('CallExpert/GetReviews', { applicationId: first.id }))).not.toContain(
      '草稿',
    );
    await send('Submit', { [need]: 10, [plan]: 0, [budget]: 5 });
    expect((await ranking())[1]).toEqual(['山花社', 65, 0]);

    // A new expert fills the seat that the conflict left, and then those of one who is removed with their scores.
    const li = await call.addExpert('李');
    await li.declare();
    expect((await li.desk()).items).toHaveLength(1);
    await officer.call('CallExpert/Remove', { id: sun.id, dropsScores: true });
    await expect(sun.desk()).rejects.toThrow(/^401/);
    await expect(call.addExpert('孙')).rejects.toThrow('已经有一位专家叫“孙”');
    expect((await li.desk()).items).toHaveLength(2);
    expect(await ranking()).toEqual([
      ['山花社', 60, 1],
      ['青草社', null, 2],
    ]);
    await expect(submitted(officer, DECISION, call.decisionOf())).rejects.toThrow('青草社还没有任何分数');

    await li.score();
    await call.screen('Refuse', [second.id], '材料不实');
    const { items } = await officer.call('CallExpert/GetAll', { openCallId: call.id });
    expect(items.at(-1)).toMatchObject({ name: '李', scoredCount: 1, assignedCount: 1 });
  });

  test("reads a table's cells under their columns' names, as the form was at publication", async () => {
    const columns = [
      { key: 'use', label: '用途', type: 'Text' },
      { key: 'count', label: '数量', type: 'Number' },
    ];
    const fields = [{ key: 'plan', label: '采购', type: 'Lines', columns }];
    const form = await admin.call('CustomForm/Create', { name: '采购表', formType: 'OpenCall', fields });
    const call = await open({ formId: form.id });
    await admin.call('CustomForm/Update', { ...form, fields: [{ ...fields[0], label: '改过' }], isActive: false });
    const plan = [{ use: '书', count: 20 }, { use: '书架' }];
    const guest = await call.apply('表格社', { answers: { formId: form.id, values: { plan } } });
    await call.screen('Accept', [guest.id]);
    const expert = await call.addExpert('钱');
    await call.startScoring();
    await expert.declare();
    const { parts } = await expert.who.call('CallReview/Get', { id: (await expert.desk()).items[0].id });
    expect(parts.at(-1)).toMatchObject({ label: '采购', text: '用途：书，数量：20\n用途：书架' });
  });
});

test('40 applicants and 5 experts give the ranking that is computed apart', async () => {
  const call = await open({ expertCount: 4, dropsExtremes: true, potMoney: 1_000_000 });
  const names = Array.from({ length: 40 }, (_, n) => `=机构${n}+"<b>`);
  const guests = await Promise.all(names.map((name) => call.apply(name)));
  await call.screen(
    'Accept',
    guests.map(({ id }) => id),
  );
  const experts = [];
  for (const name of ['赵', '钱', '孙', '李', '周']) experts.push(await call.addExpert(name));
  await call.startScoring();
  for (const [index, expert] of experts.entries())
    await expert.declare(guests[index]!.id, guests[index === 1 ? 0 : index + 10]!.id);

  let seed = 2026;
  const mark = () => (seed = (seed * 48_271) % 2_147_483_647) % 11;
  const given = new Map(names.map((name) => [name, [] as number[]]));
  for (const expert of experts)
    await expert.score(({ organizationName }) => {
      const marks = [mark(), mark(), mark()] as const;
      given.get(organizationName)!.push(marks[0] * 5 + marks[1] * 3 + marks[2] * 2);
      return [...marks];
    });
  const loads = (await officer.call('CallExpert/GetAll', { openCallId: call.id })).items.map(
    (one: any) => one.scoredCount,
  );
  expect(loads.toSorted()).toEqual([31, 32, 32, 32, 32]);

  const apart = [...given].map(([name, scores]) => {
    const [highest, lowest] = [Math.max(...scores), Math.min(...scores)];
    const mean = (scores.reduce((sum, score) => sum + score) - highest - lowest) / (scores.length - 2);
    return { name, mean, spread: highest - lowest, missing: 4 - scores.length };
  });
  const { items } = await call.send('GetRanking');
  expect(items.map(({ mean }: any) => mean)).toEqual(apart.map(({ mean }) => mean).toSorted((a, b) => b - a));
  for (const { name, mean, spread, missing } of apart)
    expect(items.find((row: any) => row.organizationName === name)).toMatchObject({
      rank: 1 + apart.filter((other) => other.mean > mean).length,
      mean,
      spread,
      missingCount: missing,
    });
  expect(apart.filter(({ missing }) => missing > 0)).toMatchObject([{ name: names[0] }]);
  const [, top] = rowsOf(await officer.download('OpenCall/ExportRanking', { id: call.id }));
  expect(top!.slice(0, 3)).toEqual([1, items[0].code, items[0].organizationName]);

  await decided(call.decisionOf(...items.slice(0, 10).map(({ id }: any) => [id, 100_000])));
  expect((await call.send('GetProgress')).counts).toEqual({ Awarded: 10, Declined: 30 });
  expect((await partnerNames()).filter((name: string) => name.startsWith('=机构'))).toEqual([]);
  expect((await admin.call('User/GetAll', { maxResultCount: 1000 })).totalCount).toBe(6);
}, 240_000);

describe('a decision', () => {
  test('keeps to the pot, the cap and the ranking, seals its scores, and is told only once approved', async () => {
    const { call, guests, expert } = await scored(['第一', '第二', '第三']);
    const [first, second, third] = guests.map(({ id }) => id) as [string, string, string];
    const attempt = (...awards: [string, number][]) => submitted(officer, DECISION, call.decisionOf(...awards));
    await expect(attempt([first, 1e5], [second, 1e5], [third, 50_000.01])).rejects.toThrow('超过了可用的 ¥250,000.00');
    await expect(attempt([first, 100_001])).rejects.toThrow('单项上限');
    await expect(attempt([first, 1], [first, 1])).rejects.toThrow('出现了两次');
    await expect(attempt([first, 1e5], [third, 1e5])).rejects.toThrow('名次比第三靠前');

    const decision = await submitted(
      officer,
      DECISION,
      call.decisionOf([first, 1e5], [third, 80_000, '唯一的西部项目']),
    );
    const [review] = (await expert.desk()).items;
    await expect(expert.who.call('CallReview/Revise', review)).rejects.toThrow('评分已经截止');
    await expect(call.screen('Refuse', [second], '改判')).rejects.toThrow('排名不能再变');
    expect(JSON.stringify((await decision.status(secretary)).briefing)).toMatch(/还剩 ¥70,000.00.*不按名次.*第三/);
    expect(await Promise.all(guests.map((guest) => guest.status()))).toEqual(['Eligible', 'Eligible', 'Eligible']);

    // Sent back, it opens the scoring again, and seals what stands when it returns.
    await decision.decide(secretary, 'Back');
    await decision.send(officer, 'Withdraw');
    await expert.who.call('CallReview/Revise', review);
    await expert.score(({ organizationName }) => [9 - ['第一', '第二', '第三'].indexOf(organizationName), 8, 9]);
    await decision.submit();
    await decision.decide(secretary, 'Pass');
    const { ranking } = await decision.get();
    expect(ranking.items.find((row: any) => row.projectName === review.projectName).scores[0].marks[2]).toBe(9);
    expect((await decision.status()).seal.problem).toBeNull();
    expect(await Promise.all(guests.map((guest) => guest.status()))).toEqual(['Awarded', 'Declined', 'Awarded']);
    await expect(expert.desk()).rejects.toThrow(/^401/);
    await expect(decision.send(secretary, 'Void', { opinion: '重来' })).rejects.toThrow('不能作废');

    expect((await call.notice()).winners).toBeNull();
    await call.send('SetResultPublic', { isPublic: true });
    expect((await call.notice()).winners.map(({ money }: any) => money).toSorted()).toEqual([100_000, 80_000]);
  });

  test('cannot overdraw the pot together with another, and a dropped award frees its money', async () => {
    const { call, guests } = await scored(['甲一', '乙二', '丙三'], { potMoney: 200_000 });
    const [first, ...others] = guests.map(({ id }) => id) as [string, string, string];
    await decided(call.decisionOf([first, 1e5]));
    const inOwnView = officer.with({ 'Abp-PlatformMode': 'false' });
    const drafts = await Promise.all(others.map((id) => file(inOwnView, DECISION, call.decisionOf([id, 1e5, '追加']))));
    const outcomes = await Promise.allSettled(drafts.map((draft) => draft.submit()));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    const [winner, loser] = outcomes[0]!.status === 'fulfilled' ? drafts : drafts.toReversed();
    await winner!.decide(secretary, 'Pass');
    await expect(loser!.submit()).rejects.toThrow('超过了可用的 ¥0.00');

    const { intentionId } = await officer.call('CallApplication/Get', { id: first });
    await secretary.call('ExternalProjectIntention/Void', { id: intentionId, opinion: '对方放弃' });
    expect(await guests[0]!.own()).toMatchObject({ application: { status: 'Dropped' }, isToJoin: false });
    await expect(guests[0]!.who.call(`${UNIT}/GetMyApplication`)).rejects.toThrow(/^403/);
    await loser!.submit();
    await loser!.decide(secretary, 'Pass');
    expect((await call.send('GetProgress')).counts).toEqual({ Awarded: 2, Dropped: 1 });
  });
});

describe('after the decision', () => {
  test('a winner joins and proposes with nothing typed twice, and learns nothing of the others', async () => {
    const { call, guests } = await scored(['中选社', '落选社']);
    const winner = guests[0]!;
    await decided(call.decisionOf([winner.id, 90_000]));
    expect((await winner.own()).isToJoin).toBe(true);
    const { application } = await winner.who.call(`${UNIT}/GetMyApplication`);
    const { displayName, creditCode, contactName } = winner.typed;
    expect(application).toMatchObject({
      displayName,
      creditCode,
      contactName,
      attachments: [{ fileName: '证书.txt' }],
    });
    await winner.who.call(`${UNIT}/Reapply`, { surname: '田', name: '小花', userName: 'winner', password: PASSWORD });
    expect((await winner.own()).hasAskedToJoin).toBe(true);
    await passAll('OrganizationApply', application.id, officer, secretary);
    await expect(winner.own()).rejects.toThrow(/^401/);

    const joined = await foundation.visitor.signIn('winner', PASSWORD);
    const [letter] = (await joined.call('ExternalProjectIntention/GetAll')).items;
    expect(letter).toMatchObject({ isApproved: true, applyMoney: 90_000, goal: winner.typed.goal });
    const seen = [
      await joined.call('ExternalProjectIntention/GetStatus', { audit: letter.id }),
      await joined.call('ExternalProjectIntention/GetLogs', letter),
      await joined.call('CallApplication/GetAll'),
      await joined.call('AuditInbox/GetAll', { box: 'Mine' }),
    ];
    expect(JSON.stringify(seen)).not.toMatch(/落选社|钱教授/);
    const budgetOf = (money: number) => ({
      budgetItems: [{ itemName: '图书', expenseCategory: 'ActivityCost', money }],
    });
    const proposal = await file(
      joined,
      'ExternalProject',
      proposalOf(cast, { intentionId: letter.id, ...budgetOf(90_000.01) }),
    );
    await expect(proposal.submit()).rejects.toThrow('给予的资助 ¥90,000.00');
    await proposal.update(budgetOf(90_000));
    expect((await proposal.submit()).auditPhase).toBe('Reviewing');
  });

  test("an award to a guest who has a partner's credit code goes to that partner", async () => {
    const { creditCode } = answersOf();
    await admin
      .with({ 'Abp-PlatformMode': 'true' })
      .call(`${UNIT}/Update`, { ...(await officer.call(`${UNIT}/Get`, { id: unitId })), creditCode });
    const call = await open({ expertCount: 1 });
    const guest = await call.apply('甲社工', { creditCode });
    expect((await officer.call('CallApplication/GetChecks', guest)).warnings[0]).toContain('不是从它的账号提交的');
    await call.screen('Accept', [guest.id]);
    const expert = await call.addExpert('钱');
    await call.startScoring();
    await expert.declare();
    await expert.score();
    await admin.call(`${UNIT}/SetSuspended`, { id: unitId, isSuspended: true });
    const decision = await submitted(officer, DECISION, call.decisionOf([guest.id, 1000]));
    expect(JSON.stringify((await decision.status(secretary)).briefing)).toMatch(/已暂停合作.*甲社工/);
    await decision.decide(secretary, 'Pass');
    expect((await guest.own()).isToJoin).toBe(false);
    const { intentionId } = await officer.call('CallApplication/Get', { id: guest.id });
    expect(await officer.call('ExternalProjectIntention/Get', { id: intentionId })).toMatchObject({
      organizationUnitId: unitId,
      applyMoney: 1000,
    });
  });

  test('one that wins twice joins once, and keeps its invitation until its last award is dropped', async () => {
    const { creditCode } = answersOf();
    async function win() {
      const call = await open({ expertCount: 1 });
      const guest = await call.apply('两中社', { creditCode });
      await call.screen('Accept', [guest.id]);
      const expert = await call.addExpert('钱');
      await call.startScoring();
      await expert.declare();
      await expert.score();
      await decided(call.decisionOf([guest.id, 1000]));
      return guest;
    }
    const guests = [await win(), await win()];
    const joining = () => Promise.all(guests.map(async ({ own }) => (await own()).isToJoin));
    for (const { own } of guests) {
      expect(await joining()).toEqual([true, false]);
      const id = (await own()).application.intentionId;
      await secretary.call('ExternalProjectIntention/Void', { id, opinion: '对方放弃' });
    }
    expect(await joining()).toEqual([false, false]);
  });

  test("the losers' contacts and files are erased after the set days, and the seal still holds", async () => {
    clock.time = new Date('2026-03-01T09:00:00+08:00');
    const call = await open({ keepDays: 30, expertCount: 1 });
    const secrets = { contactName: '欧阳落选', contactMobilePhone: '13977770001', goal: '请联系欧阳落选' };
    const [winner, loser] = [await call.apply('留下社'), await call.apply('忘掉社', secrets)];
    const dropped = await call.apply('放弃社', secrets);
    const draft = await call.start('半途社', { contactMobilePhone: '13977770002' });
    await draft.who.call('CallApplicant/Save', draft.typed);
    await say(loser.who, callApplication, loser.id, '我的微信是 luoxuan77');
    await call.screen('Accept', [winner.id, dropped.id, loser.id]);
    const expert = await call.addExpert('钱', { emailAddress: 'qian77@example.org' });
    await call.startScoring();
    await expert.declare();
    await expert.score();
    const decision = await decided(call.decisionOf([winner.id, 1000], [dropped.id, 1000]));
    const audit = (await dropped.own()).application.intentionId;
    await secretary.call('ExternalProjectIntention/Void', { id: audit, opinion: '欧阳落选来电放弃' });
    clock.time = new Date('2026-03-31T23:00:00+08:00');
    await tend();
    expect(await loser.status()).toBe('Declined');
    clock.time = new Date('2026-04-01T00:30:00+08:00');
    await tend();
    for (const gone of [loser, draft]) await expect(gone.own()).rejects.toThrow(/^401/);
    expect((await winner.own()).application.contactName).toBe('田小花');
    const kept = { displayName: '忘掉社', erasedDate: '2026-04-01', attachments: [] };
    expect(await officer.call('CallApplication/Get', { id: loser.id })).toMatchObject(kept);
    const traces = /欧阳落选|1397777000|luoxuan77|半途社|qian77/;
    expect((await rowsOfTenant(tenantId)).filter((row) => traces.test(row))).toEqual([]);
    await expect(officer.download('Attachment/Download', { id: loser.typed.attachmentIds[0] })).rejects.toThrow(/^404/);
    expect((await decision.status()).seal.problem).toBeNull();
    expect((await officer.call('ExternalProjectIntention/GetStatus', { audit })).seal.problem).toBeNull();
    await expect(submitted(officer, DECISION, call.decisionOf([loser.id, 1000]))).rejects.toThrow('抹除');
  });
});
