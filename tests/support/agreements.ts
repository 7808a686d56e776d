import type { booksCast } from './books';
import type { Client } from './client';
import { EXPENSE } from './finance-samples';
import { approved, PROPOSAL } from './projects';
import { linesIn } from './word';

export const AGREEMENT = 'ProjectAgreement';

export const scanBy = async (who: Client, fileName = '签署件.pdf') =>
  (await who.upload('Attachment/UploadToTemp', { [fileName]: `%PDF-1.4 ${fileName}` })).items[0].id;

/** Makes a project's agreement, has it approved and attaches its scan. */
export async function signedAgreement(officer: Client, secretary: Client, input: object, signedDate = '2026-04-01') {
  const { id } = await approved({ author: officer, reviewers: [secretary] }, AGREEMENT, input);
  return officer.call(`${AGREEMENT}/Sign`, { id, signedDate, attachmentIds: [await scanBy(officer)] });
}

/** The steps around an agreement, in a foundation whose clock shows 10 June 2026. */
export function agreementsOf(books: Awaited<ReturnType<typeof booksCast>>) {
  const { officer, secretary, partner } = books;
  const grant = (more = {}) => books.project([4000, 2000], 'External', more);
  const draft = (projectId: string, more = {}) => books.draft(officer, AGREEMENT, { projectId, ...more });
  const sealed = (projectId: string, more = {}) => books.approve(officer, AGREEMENT, { projectId, ...more });
  type Filed = Awaited<ReturnType<typeof draft>>;

  const sign = async (one: Filed, signedDate = '2026-06-10', fileName?: string) =>
    one.send(officer, 'Sign', { signedDate, attachmentIds: [await scanBy(officer, fileName)] });
  async function signed(projectId: string, more = {}) {
    const one = await sealed(projectId, more);
    await sign(one);
    return one;
  }
  const voiding = (one: Filed) => one.send(secretary, 'Void', { opinion: '重签' });
  const unsign = (one: Filed) => one.send(officer, 'RemoveScans', { reason: '传错了' });
  const refill = async (one: Filed) => one.send(officer, 'Update', { version: (await one.get()).version });
  const fetched = (who: Client, { id }: { id: string }) => who.download('Attachment/Download', { id });
  const fileOf = async (one: Filed) => fetched(officer, (await one.get()).texts[0]);
  const textOf = async (one: Filed) => linesIn(await fileOf(one));
  const stepsOn = async (projectId: string, who = officer) =>
    (await who.call(`${AGREEMENT}/GetSteps`, { projectId })).items;
  const pastOf = async (one: Filed, who: Client) =>
    JSON.stringify([await one.send(who, 'GetHistory'), await one.status(who), await one.send(who, 'GetLogs')]);
  const noticesOf = async (who: Client) => JSON.stringify((await who.call('Notice/GetAll')).items);

  /** An approved instalment that is yet to be paid. */
  async function instalment(projectId: string, who = partner, more = {}) {
    await books.approve(who, ...(await books.application(projectId, [1000], more)));
    return books.takeUp(EXPENSE);
  }
  async function change(projectId: string, changes: object) {
    const copy = await partner.call(`${PROPOSAL.External}/CopyCreate`, { projectId, ...changes });
    const asked = {
      sourceProjectId: projectId,
      targetExternalProjectId: copy.id,
      displayName: '扩大',
      reason: '多一所学校',
    };
    return (await approved(books.cast, 'ExternalProjectChangeApply', asked)).id as string;
  }

  return {
    grant,
    draft,
    sealed,
    sign,
    signed,
    voiding,
    unsign,
    refill,
    fetched,
    fileOf,
    textOf,
    stepsOn,
    pastOf,
    noticesOf,
    instalment,
    change,
  };
}
