import type { booksCast } from './books';
import { child, enrolled, serviceTypeOf } from './children';
import { EXPENSE } from './finance-samples';
import { passAll } from './projects';
import { rowsOf } from './samples';

export const RUN = 'PaymentRun';
let cards = 0;
export const newCard = () => `62220011${String(++cards).padStart(11, '0')}`;

type Books = Awaited<ReturnType<typeof booksCast>>;

/** One run, and the calls that move it. A payment is named by its place in the run. */
export function runWith({ finance, secretary }: Books, { id, code }: { id: string; code: string }) {
  const send = (action: string, more = {}, who = finance) => who.call(`${RUN}/${action}`, { id, ...more });
  const payments = async (): Promise<any[]> =>
    (await send('GetPayments', { maxResultCount: 1000 })).items.toSorted((a: any, b: any) =>
      a.code.localeCompare(b.code),
    );
  const sendFor = async (action: string, place: number, more = {}) =>
    send(action, { paymentId: (await payments())[place].id, ...more });
  const bankFile = (layout?: string, who = finance) => who.download(`${RUN}/ExportBankFile`, { id, layout });
  const pass = (service: string, recordId: string) => passAll({ reviewers: [secretary] }, service, recordId);
  return {
    id,
    code,
    send,
    sendFor,
    payments,
    bankFile,
    get: () => send('Get'),
    statuses: async () => (await payments()).map(({ status }) => status),
    rows: async (layout?: string) => rowsOf(await bankFile(layout)),
    upload: (content: string | Buffer, more = {}) =>
      finance.upload(`${RUN}/ImportResult`, { 结果: content }, { id, ...more }),
    /** All were paid, but for those at these places. */
    async record(...failed: number[]) {
      const own = await payments();
      return send('RecordResult', { failedIds: failed.map((place) => own[place].id) });
    },
    /** Submits another account, and gives the call that confirms it. */
    async correct(place: number, payeeBankAccount = newCard()) {
      const { payeeName } = (await payments())[place];
      const made = await sendFor('CorrectAccount', place, { payeeName, payeeBankAccount, reason: '已电话核实' });
      return { id: made.id, confirm: () => pass('PayeeCorrection', made.id) };
    },
  };
}

export function runsOf(books: Books) {
  const { finance, staff, officer, secretary } = books;
  const accountId = books.account.id;
  const made = async (action: string, input: object) =>
    runWith(books, await finance.call(`${RUN}/${action}`, { accountId, ...input }));
  const ofExpenses = (expenses: { id: string }[], more = {}) =>
    made('Create', { expenseIds: expenses.map(({ id }) => id), ...more });
  const cost = (money: number, more = {}) =>
    books.approve(finance, EXPENSE, books.cost(money, { payeeBankAccount: newCard(), ...more }));

  async function approveDraft(id: string) {
    await finance.call(`${EXPENSE}/StartAudit`, { id });
    await passAll({ reviewers: [secretary] }, EXPENSE, id);
  }

  return {
    made,
    cost,
    ofExpenses,
    approveDraft,
    resend: async (run: { id: string }) => runWith(books, await finance.call(`${RUN}/Resend`, { id: run.id })),
    async ofCosts(amounts: number[], more = {}) {
      const expenses = [];
      for (const money of amounts) expenses.push(await cost(money));
      return { ...(await ofExpenses(expenses, more)), expenses };
    },
    /** A project with children who each have a card, in the order in which a run lists them. */
    async school(howMany: number, ofFirst = {}) {
      const projectId = await books.project([100_000]);
      const children: any[] = [];
      for (let no = 1; no <= howMany; no++) {
        const card = newCard();
        const person = child({
          realName: `学生${card.slice(-4)}`,
          payeeBankName: '示例银行',
          payeeBankAccount: card,
          ...(no === 1 && ofFirst),
        });
        children.push({ ...person, ...(await enrolled(staff, officer, projectId, person, '2026-04-02')) });
      }
      const serviceType = await serviceTypeOf(finance);
      async function prepare(money: number, more = {}) {
        const run = await made('CreateForPeople', { caption: '助学金', projectId, serviceType, money, ...more });
        return { ...run, expenseId: (await run.send('GetExpenses')).items[0].id as string };
      }
      async function approved(money: number, more = {}) {
        const run = await prepare(money, more);
        await approveDraft(run.expenseId);
        return run;
      }
      return { projectId, children, prepare, approved };
    },
    /** What is booked as spent and still in the bank. */
    owed: async () => 0 - ((await finance.call('BankAccount/GetAll', { kind: 'Owed' })).items[0]?.balance ?? 0),
    balance: async (id = accountId) => (await finance.call('BankAccount/Get', { id })).balance,
  };
}
