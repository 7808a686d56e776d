import { expect } from 'vitest';
import { callApplication } from '@/domain/calls/application';
import { callOf, publishedCall, upload } from './calls';
import type { Client } from './client';
import { sayWithFile } from './messages';
import { attempt, isList, namesARecord, placeholderFor, type Operation } from './operations';

/** For the isolation suite: a call with one marked application, its expert's marked score, and three guests who may see neither. */
export async function plantCall(officer: Client, mark: string) {
  const { id: seriesId } = await officer.call('ProjectSeries/Create', { title: '征集的系列' });
  const papers = [{ name: '预算表', isForExperts: true }];
  const call = await publishedCall(officer, callOf(seriesId, { expertCount: 1, papers }));
  const [victim, rival] = [await call.start('申请方', { projectName: mark, goal: mark }), await call.start('对手')];
  const { formId, fields } = (await victim.own()).application.answers;
  const paper = await upload(victim.who, `${mark}.txt`);
  await victim.submit({ contactName: mark, answers: { formId, values: { [fields[0].key]: [paper] } } });
  const said = await sayWithFile(victim.who, callApplication, victim.id, mark);
  await call.screen('Accept', [victim.id]);
  await call.startScoring();

  const assigned = await call.addExpert('分到的');
  await assigned.declare();
  const [review] = (await assigned.desk()).items;
  await assigned.who.call('CallReview/Save', { id: review.id, marks: {}, comment: mark });
  expect(String(await assigned.who.download('CallReview/Download', { id: review.id, fileId: paper.id }))).toContain(
    mark,
  );
  const [unassigned, conflicted] = [await call.addExpert('没分到的'), await call.addExpert('回避的')];
  await unassigned.declare();
  await conflicted.declare(victim.id);
  const reviews = (await officer.call('CallExpert/GetReviews', { applicationId: victim.id })).items;

  const targets: { id: string; of?: string }[] = [
    ...[...reviews, assigned, paper, ...said].map(({ id }) => ({ id })),
    { id: victim.id, of: 'callApplication' },
  ];
  const named: Record<string, unknown> = { fileId: paper.id, openCallId: call.id, tenantId: call.tenantId };

  /** Aims each call at each of those ids. */
  async function faultsOf(guest: Client, operations: Operation[]) {
    const faults: string[] = [];
    for (const operation of operations) {
      const { path, params, required } = operation;
      const idParams = Object.keys(params).filter(namesARecord);
      const plain = Object.fromEntries(required.map((name) => [name, placeholderFor(name, params[name])]));
      for (const { id } of idParams.length > 0 ? targets : targets.slice(0, 1)) {
        const idFor = (name: string) => (isList(params[name]) ? [id] : (named[name] ?? id));
        const ids = idParams
          .filter((name) => name === 'id' || required.includes(name))
          .map((name) => [name, idFor(name)]);
        const input = { ...plain, ...Object.fromEntries(ids), hostType: 'CallApplication' };
        const { status, text } = await attempt(guest, operation, input);
        if (status >= 500 || (status === 401 && !operation.isOpen) || text.includes(mark))
          faults.push(`${path}: ${status} ${text.slice(0, 200)}`);
      }
    }
    return faults;
  }
  const outsiders = {
    'a rival applicant': rival.who,
    'an expert without the assignment': unassigned.who,
    'an expert in conflict': conflicted.who,
  };
  return { targets, outsiders, faultsOf };
}
