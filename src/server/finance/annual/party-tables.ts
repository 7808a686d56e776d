import { and, eq, inArray, lte, not, or, sql } from 'drizzle-orm';
import { posts, relatedParty, relations } from '@/domain/finance/annual-records';
import type { ReportCell } from '@/domain/finance/annual-report';
import { subjects, type Subject } from '@/domain/finance/chart';
import { donor } from '@/domain/finance/donor';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { pathsOf } from '@/domain/pages/page';
import { groupBy } from '@/domain/values/group-by';
import { sumOf } from '@/domain/values/money';
import { total } from '@/server/finance/books/ledger';
import { inYear } from '@/server/finance/books/year-figures';
import { dealingKinds, dealingsWith, type Dealing, type DealingKind } from '@/server/finance/parties/dealings';
import { isRelatedIn, type Party } from '@/server/finance/parties/parties';
import { entries, refunds } from '@/server/finance/tables';
import { inventoryIns } from '@/server/office/tables';
import { voucherLines } from '@/server/finance/vouchers/tables';
import { isAnyOf } from '@/server/platform/database/columns';
import { amount, pathToRecord, type Drafting, type DraftTable } from './drafting';
import { isOrganisation, type Naming } from './naming';
import { sumsByCounterparty } from './payees';

const isBody = ({ entry, unitIds, donors }: Party): boolean =>
  entry ? entry.type === 'Organization' : unitIds.length > 0 || donors.every(isOrganisation);

function pathOf({ entry, unitIds: [unitId], donors: [giver] }: Party): string {
  if (entry) return pathToRecord(relatedParty, entry.id);
  return unitId ? pathToRecord(organizationUnit, unitId) : pathToRecord(donor, giver?.id ?? '');
}

/** Naming someone who is related only as a donor would tell that they gave. */
function listedName(naming: Naming, party: Party, isUnnamedGiver: boolean): string {
  const { entry, name, names, unitIds, donors } = party;
  const [giver] = donors;
  if (entry?.post) return name;
  const isOnlyDonor = entry ? entry.relation === 'MainDonor' : unitIds.length === 0;
  if (giver && isOnlyDonor && (isUnnamedGiver || donors.some(({ isAnonymous }) => isAnonymous)))
    return naming.donor(giver, true);
  return naming.isForWebsite && !isBody(party) ? naming.code('关联方', entry?.id ?? name, names) : name;
}

/** What each record booked in the year, with its refunds and its returned goods. A closed year keeps what is voided later. */
async function bookedFor({ context, year }: Drafting, dealings: Dealing[]): Promise<Map<string, number>> {
  const { tx } = context;
  const ids = dealings.map(({ id }) => id);
  const refundIds = await tx.select({ id: refunds.id }).from(refunds).where(isAnyOf(refunds.expenseRecordId, ids));
  const returnIds = await tx
    .select({ id: inventoryIns.id })
    .from(inventoryIns)
    .where(isAnyOf(inventoryIns.inventoryOutId, ids));
  const sums = await tx
    .select({
      id: sql<string>`coalesce(${refunds.expenseRecordId}, ${inventoryIns.inventoryOutId}, ${entries.sourceId})`,
      money: total(entries.money),
    })
    .from(entries)
    .leftJoin(refunds, eq(refunds.id, entries.sourceId))
    .leftJoin(inventoryIns, eq(inventoryIns.id, entries.sourceId))
    .where(
      and(
        isAnyOf(entries.sourceId, [...ids, ...[...refundIds, ...returnIds].map(({ id }) => id)]),
        inArray(entries.kind, ['Donation', 'OtherIncome', 'Expense', 'Purchase', 'Refund', 'Issue']),
        inYear(year),
        not(entries.isPriorYear),
      ),
    )
    .groupBy(sql`1`);
  return new Map(sums.map(({ id, money }) => [id, money]));
}

async function partiesAndDealings(drafting: Drafting): Promise<DraftTable[]> {
  const { context, from, to, parties, naming, gaps } = drafting;
  const all = await dealingsWith(context, parties);
  const booked = await bookedFor(drafting, all);
  const byParty = groupBy(
    all.filter(({ id }) => booked.get(id)),
    ({ party }) => party,
  );
  const isUnnamed = (party: Party): boolean => byParty.get(party)?.some(({ isAnonymous }) => isAnonymous) === true;
  const listed = parties.filter((party) => isRelatedIn(party, from, to));
  const unexplained = listed.filter(({ entry }) => !entry).length;
  if (unexplained > 0)
    gaps.push({
      text: `有 ${unexplained} 个捐赠人或伙伴勾选了“关联方”，还没有登记是什么关系`,
      url: pathsOf(relatedParty).create,
    });

  function nameIn(party: Party, kind: DealingKind): ReportCell {
    const giver = party.donors.find(({ isAnonymous }) => isAnonymous) ?? party.donors[0];
    const url = pathOf(party);
    if (kind === 'Gift' && giver) {
      const isPrivate = naming.isForWebsite && !isBody(party);
      return { value: naming.donor(giver, isUnnamed(party) || isPrivate), url };
    }
    const { name, names } = party;
    return {
      value: isBody(party) ? listedName(naming, party, isUnnamed(party)) : naming.code('往来方', name, names),
      url,
    };
  }
  const dealt = parties.flatMap((party) =>
    (Object.keys(dealingKinds) as DealingKind[]).flatMap((kind) => {
      const own = byParty.get(party)?.filter((dealing) => dealing.kind === kind) ?? [];
      const sum = sumOf(own.map(({ id }) => ({ money: booked.get(id) ?? 0 })));
      const [first, second] = own;
      if (!first || sum === 0) return [];
      const url = second ? undefined : pathToRecord(first.record, first.id);
      return [{ party, kind, url, money: kind === 'Gift' || kind === 'Income' ? sum : -sum }];
    }),
  );
  return [
    {
      key: 'parties',
      part: 'Parties',
      title: '关联方',
      columns: [['关联方'], ['关系']],
      rows: listed.map((party) => {
        const { entry } = party;
        const post = entry?.post && posts[entry.post];
        const relation = entry && (post && entry.relation === 'Manager' ? null : relations[entry.relation]);
        return [
          { value: listedName(naming, party, isUnnamed(party)), url: pathOf(party) },
          [relation, post].filter(Boolean).join('、') || null,
        ];
      }),
    },
    {
      key: 'dealings',
      part: 'Parties',
      title: '关联交易',
      note: '按收付计算，已减去当年的退款。工资和报销不在其中。与个人的往来以代码表示。',
      columns: [['关联方'], ['类别'], ['本年金额', 'money']],
      // By amount, since the order of the list above would tell whose each code is.
      rows: dealt
        .toSorted((a, b) => b.money - a.money)
        .map(({ party, kind, money, url }) => [nameIn(party, kind), dealingKinds[kind], amount(money, url)]),
    },
  ];
}

const OPEN_SUBJECTS: Subject[] = ['1121', '1122', '1141', '2202', '2203', '2209'];
const MOST_NAMED = 5;

async function openBalances(drafting: Drafting): Promise<DraftTable> {
  const { year, from, to, parties, naming } = drafting;
  const sums = await sumsByCounterparty(
    drafting,
    and(or(...OPEN_SUBJECTS.map((subject) => eq(voucherLines.subject, subject))), lte(voucherLines.date, to)),
  );
  const related = new Set(parties.flatMap((party) => (isRelatedIn(party, from, to) ? party.names : [])));
  const rows = OPEN_SUBJECTS.flatMap((subject) => {
    const [sign, own] = [subject < '2' ? 1 : -1, sums.filter((sum) => sum.subject === subject)];
    const named = [...groupBy(own, ({ name }) => name)]
      .flatMap(([name, some]) =>
        name && sumOf(some) !== 0 ? { name, isPartner: some.some((sum) => sum.isPartner), money: sumOf(some) } : [],
      )
      .toSorted((a, b) => sign * (b.money - a.money))
      .filter(({ name }, place) => place < MOST_NAMED || related.has(name));
    const row = (who: string, fen: number, isRelated: string | null) => [
      subjects[subject],
      who,
      amount(sign * fen, { year, part: 'Balance', subjects: [subject] }),
      isRelated,
    ];
    const rest = sumOf(own) - sumOf(named);
    return [
      ...named.map(({ name, isPartner, money }) =>
        row(naming.payee(name, isPartner), money, related.has(name) ? '是' : '否'),
      ),
      ...(rest === 0 ? [] : [row(named.length > 0 ? '其余' : '未注明', rest, null)]),
    ];
  });
  return {
    key: 'balances',
    part: 'Parties',
    title: '应收、预付和应付款项',
    note: `每个科目余额最大的 ${MOST_NAMED} 个往来单位，以及各关联方。`,
    columns: [['科目'], ['往来单位'], ['年末余额', 'money'], ['是否关联方']],
    rows,
  };
}

export const partyTables = async (drafting: Drafting): Promise<DraftTable[]> => [
  ...(await partiesAndDealings(drafting)),
  await openBalances(drafting),
];
