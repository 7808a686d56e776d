import { creditCodeCheck } from '@/domain/values/credit-code';
import { Client } from './client';

export const RUBRIC = [
  { name: '需求', weight: 50 },
  { name: '方案', weight: 30 },
  { name: '预算', weight: 20 },
];

export const callOf = (projectSeriesId: string, more = {}) => ({
  displayName: '山花计划',
  projectSeriesId,
  year: 2026,
  potMoney: 250_000,
  maxMoney: 100_000,
  deadline: '2099-06-30T17:00:00+08:00',
  content: '资助乡村儿童的课后项目。',
  criteria: RUBRIC,
  expertCount: 2,
  ...more,
});

let serial = 0;

/** Well formed, and in a range that no registry issues. */
function newCreditCode() {
  const body = `52000000MK${String(++serial).padStart(7, '0')}`;
  return body + creditCodeCheck(body);
}

export const answersOf = (more = {}) => ({
  creditCode: newCreditCode(),
  legalForm: 'SocialService',
  principalName: '田野',
  mobilePhone: '13800000001',
  contactName: '田小花',
  contactMobilePhone: '13800000002',
  projectName: `图书角${serial}号`,
  applyMoney: 100_000,
  startDate: '2026-04-01',
  endDate: '2026-11-30',
  background: '村里没有书',
  goal: '建十个图书角',
  targetGroup: '村小学生',
  ...more,
});

export const tokenIn = (link: string) => /#token=(\S+)/.exec(link)![1]!;

export const upload = async (who: Client, name: string, content = name) =>
  (await who.upload('Attachment/UploadToTemp', { [name]: content })).items[0];

/** A published call, and the steps by which its people move it. */
export async function publishedCall(officer: Client, input: object) {
  const { id } = await officer.call('OpenCall/Create', input);
  await officer.call('OpenCall/Publish', { id });
  const { link } = await officer.call('OpenCall/GetProgress', { id });
  const tenantId = Number(new URL(link).searchParams.get('t'));
  const visitor = new Client(officer.url);

  /** A guest with a draft, and all that it needs to submit. */
  async function start(displayName: string, more = {}) {
    const { accessToken } = await visitor.call('CallApplicant/Start', { tenantId, openCallId: id, displayName });
    const who = new Client(officer.url, accessToken);
    const own = () => who.call('CallApplicant/GetOwn');
    const attachmentIds = [(await upload(who, '证书.txt', `${displayName}的证书`)).id];
    const typed: any = { id: (await own()).application.id, displayName, attachmentIds, ...answersOf(more) };
    return {
      who,
      own,
      typed,
      id: typed.id as string,
      status: async () => (await own()).application.status,
      submit: (changes = {}) => who.call('CallApplicant/Submit', { ...typed, ...changes }),
    };
  }
  async function apply(displayName: string, more = {}) {
    const guest = await start(displayName, more);
    await guest.submit();
    return guest;
  }
  async function screen(verdict: string, ids: string[], note?: string, more = {}) {
    const { items } = await officer.call('CallApplication/Screen', { ids, verdict, note, ...more });
    const refused = items.find(({ error }: any) => error);
    if (refused) throw new Error(refused.error);
  }
  async function addExpert(name: string, more = {}) {
    const issued = await officer.call('CallExpert/Add', { openCallId: id, name, ...more });
    const who = new Client(officer.url, tokenIn(issued.link));
    const desk = () => who.call('CallReview/GetMine');
    return {
      who,
      desk,
      id: issued.id as string,
      async declare(...conflictIds: string[]) {
        const seenIds = (await desk()).undeclared.map((one: any) => one.id);
        await who.call('CallReview/Declare', { seenIds, conflictIds });
      },
      /** Submits all that waits. `marksFor` gives the marks in the rubric's order. */
      async score(marksFor: (item: any) => number[] = () => [8, 8, 8]) {
        const waiting = (await desk()).items.filter(({ status }: any) => status === 'Assigned');
        const criteria = waiting[0] && (await who.call('CallReview/Get', { id: waiting[0].id })).criteria;
        for (const item of waiting) {
          const marks = Object.fromEntries(marksFor(item).map((mark, index) => [criteria[index].id, mark]));
          await who.call('CallReview/Submit', { id: item.id, marks });
        }
      },
    };
  }
  const send = (command: string, more = {}) => officer.call(`OpenCall/${command}`, { id, ...more });
  return {
    id: id as string,
    link: link as string,
    tenantId,
    start,
    apply,
    screen,
    addExpert,
    send,
    notice: () => visitor.call('OpenCall/GetNotice', { tenantId, id }),
    async startScoring() {
      await send('Close');
      await send('StartScoring');
    },
    decisionOf: (...awards: [applicationId: string, money: number, reason?: string][]) => ({
      displayName: '资助决议',
      openCallId: id,
      awards: awards.map(([applicationId, money, reason]) => ({ applicationId, money, reason })),
    }),
  };
}
export type PublishedCall = Awaited<ReturnType<typeof publishedCall>>;
export type Guest = Awaited<ReturnType<PublishedCall['start']>>;

/** A call whose applications have all been scored by one expert, the first highest. */
export async function scoredCall(officer: Client, input: object, names: string[]) {
  const call = await publishedCall(officer, { ...input, expertCount: 1 });
  const guests: Guest[] = [];
  for (const name of names) guests.push(await call.apply(name));
  await call.screen(
    'Accept',
    guests.map(({ id }) => id),
  );
  const expert = await call.addExpert('钱教授');
  await call.startScoring();
  await expert.declare();
  await expert.score(({ organizationName }) => [9 - names.indexOf(organizationName), 8, 8]);
  return { call, guests, expert };
}

const seriesOf = async ({ admin }: any) => (await admin.call('ProjectSeries/Create', { title: '系列' })).id;

export const callSamples = {
  openCall: async (foundation: any) => ({
    projectSeriesId: await seriesOf(foundation),
    year: 2000 + (++serial % 100),
    criteria: RUBRIC,
  }),
  async callDecision(foundation: any) {
    const input = callOf(await seriesOf(foundation), { displayName: `征集${++serial}号` });
    const { call } = await scoredCall(foundation.admin, input, [`申请方${serial}号`]);
    return { openCallId: call.id };
  },
};
