import { Button, Flex, SimpleGrid, Spacer, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { reconciliationCalls, type OpenItem } from '@/domain/finance/reconciliation';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { readDate } from '@/domain/values/dates';
import { formatYuan, readMoney } from '@/domain/values/money';
import { ledgerLink } from '@/features/finance/paths';
import { RequestButton } from '@/ui/commands';
import { DateSearch } from '@/ui/inputs/search-input';
import type { UrlState } from '@/ui/list/use-list';
import { useLocalState } from '@/ui/list/use-local-state';
import { ActionBar, Panel, QuietButton } from '@/ui/page';
import { Empty, Loaded, Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { ConfirmSuggestions } from './confirm-suggestions';
import { DraftDonations } from './draft-donations';
import { OpenItems } from './open-items';
import { WITH_THE_BOOKS, type Account } from './parts';
import { BalanceSheet } from './reconciliation-statement';

const fenOf = (items: OpenItem[]): number => items.reduce((sum, { money }) => sum + Math.round(money * 100), 0);
const idsOf = (items: OpenItem[]): string[] => items.map(({ id }) => id);

interface ChosenProps {
  accountId: string;
  lines: OpenItem[];
  records: OpenItem[];
  onClear: () => void;
  onSuggested: (lines: OpenItem[]) => void;
  onDraft?: (lines: OpenItem[]) => void;
}

function ChosenBar({ accountId, lines, records, onClear, onSuggested, onDraft }: ChosenProps): ReactNode {
  async function match(): Promise<void> {
    await request(reconciliationCalls.match, { accountId, lineIds: idsOf(lines), recordIds: idsOf(records) });
    toastSuccess('已匹配');
    onClear();
  }
  if (lines.length + records.length === 0) return null;
  const gap = fenOf(lines) - fenOf(records);
  const alone = records.length === 0 ? lines : [];
  const gifts = alone.filter(({ money, draft }) => money > 0 && !draft);
  const suggested = alone.filter(({ suggestion }) => suggestion && !suggestion.hasOtherName);
  return (
    <ActionBar>
      <Text role="status">
        对账单 {lines.length} 笔 <Money yuan={fenOf(lines) / 100} />
        ，账面 {records.length} 笔 <Money yuan={fenOf(records) / 100} />
        {gap !== 0 && lines.length > 0 && records.length > 0 && (
          <Span color="fg.error">，相差 {formatYuan(Math.abs(gap) / 100)}</Span>
        )}
      </Text>
      <Button variant="ghost" colorPalette="gray" px={2} onClick={onClear}>
        取消选择
      </Button>
      <Spacer />
      {suggested.length > 1 && (
        <QuietButton onClick={() => onSuggested(suggested)}>按提示匹配 {suggested.length} 笔</QuietButton>
      )}
      {onDraft && gifts.length > 0 && <QuietButton onClick={() => onDraft(gifts)}>生成捐赠草稿</QuietButton>}
      <RequestButton main disabled={gap !== 0} request={match}>
        确认匹配
      </RequestButton>
    </ActionBar>
  );
}

export function Reconcile({
  account,
  state: { params, set },
  onImport,
}: {
  account: Account;
  state: UrlState;
  onImport?: () => void;
}): ReactNode {
  const accountId = account.id;
  const [date, balance] = [
    params.date ? readDate(params.date) : undefined,
    params.balance ? readMoney(params.balance) : undefined,
  ];
  const asOf = { accountId, date: date?.value };
  const statementBalance = balance?.value === undefined ? undefined : params.balance;
  const reading = useQuery({
    ...query(reconciliationCalls.get, { ...asOf, statementBalance }, WITH_THE_BOOKS),
    placeholderData: keepPreviousData,
  });
  const lists = { Statement: useLocalState(10), Books: useLocalState(10) };
  const [lines, setLines] = useState<OpenItem[]>([]);
  const [records, setRecords] = useState<OpenItem[]>([]);
  const [drafting, setDrafting] = useState<{ lineIds?: string[]; skipDoubtful?: boolean }>();
  const [confirming, setConfirming] = useState<OpenItem[]>();
  // Lines that came by 选择全部 have not been looked at, so interest and likely repeats among them are not drafted.
  const [holdsUnseen, setHoldsUnseen] = useState(false);
  function chooseLines(chosen: OpenItem[], isUnseen = false): void {
    setHoldsUnseen(isUnseen || (holdsUnseen && lines.length > 0));
    setLines(chosen);
  }
  const mayMatch = useMay(RECONCILIATION)('Edit');
  const mayDraft = useMay(donation)('Create') && mayMatch;
  async function autoMatch(): Promise<void> {
    const { matchedCount } = await request(reconciliationCalls.autoMatch, { accountId }, { timeout: 0 });
    toastSuccess(matchedCount > 0 ? `匹配了 ${matchedCount} 笔` : '没有能确定的，请手工匹配');
  }
  function clear(): void {
    setLines([]);
    setRecords([]);
  }

  return (
    <Loaded query={reading}>
      {(figures) => {
        const { period, unassignedMoney, unbookedCredits } = figures;
        if (!period && !account.hasStatement) {
          return (
            <Panel>
              <Empty
                icon={Scale}
                title="这个账户还没有对账单"
                hint={`账面余额是 ${formatYuan(figures.bookBalance)}。从网银、支付宝或微信下载明细，原样导入就可以。`}
              >
                {onImport && <QuietButton onClick={onImport}>导入第一份</QuietButton>}
              </Empty>
            </Panel>
          );
        }
        const dateInput = (
          <Flex align="center" gap={2} width="48">
            <Span color="fg.muted" flexShrink={0}>
              截至
            </Span>
            <DateSearch
              aria-label="对账日期"
              value={params.date ?? figures.date}
              onSearch={(text) => set({ date: text })}
            />
          </Flex>
        );
        const problem = date?.error ? `对账日期${date.error}` : balance?.error && `对账单余额${balance.error}`;
        return (
          <>
            {problem && <Notice status="error">{problem}。</Notice>}
            <Panel title="余额调节表" aria-label="余额调节表" actions={dateInput}>
              <BalanceSheet
                account={account}
                figures={figures}
                typedBalance={params.balance ?? ''}
                booksLink={ledgerLink({ accountId, endDate: figures.date })}
                onType={(text) => set({ balance: text })}
                onOpen={(side, direction) => {
                  lists[side].set({ direction, keyword: '' });
                  document.getElementById(side)?.scrollIntoView();
                }}
              />
              <Text color="fg.muted" fontSize="xs" mt={2}>
                {period
                  ? `对账单从 ${period.startDate} 到 ${period.endDate}，已匹配 ${figures.matchCount} 笔。`
                  : '到这个月为止还没有对账单。'}
                {figures.isClosed && '这个月已结账，调节表不再改变；之后的匹配和更正，请看以后的日期。'}
                {unassignedMoney !== 0 && `另有 ${formatYuan(unassignedMoney)} 的收入没有填写账户，不在这里。`}
              </Text>
            </Panel>
            <SimpleGrid columns={{ base: 1, lg: 2 }} gap={4} alignItems="start">
              <OpenItems
                {...asOf}
                side="Statement"
                state={lists.Statement}
                choosing={mayMatch ? { chosen: lines, onChange: chooseLines } : undefined}
                actions={
                  mayDraft && (
                    <QuietButton size="xs" disabled={unbookedCredits.count === 0} onClick={() => setDrafting({})}>
                      收入全部转为捐赠
                    </QuietButton>
                  )
                }
              />
              <OpenItems
                {...asOf}
                side="Books"
                state={lists.Books}
                choosing={mayMatch ? { chosen: records, onChange: setRecords } : undefined}
                actions={
                  mayMatch && (
                    <RequestButton size="xs" request={autoMatch}>
                      自动匹配
                    </RequestButton>
                  )
                }
              />
            </SimpleGrid>
            <ChosenBar
              accountId={accountId}
              lines={lines}
              records={records}
              onClear={clear}
              onSuggested={setConfirming}
              onDraft={
                mayDraft ? (gifts) => setDrafting({ lineIds: idsOf(gifts), skipDoubtful: holdsUnseen }) : undefined
              }
            />
            {confirming && (
              <ConfirmSuggestions
                accountId={accountId}
                lines={confirming}
                onDone={(done) => setLines((old) => old.filter(({ id }) => !done.includes(id)))}
                onClose={() => setConfirming(undefined)}
              />
            )}
            {drafting && (
              <DraftDonations which={{ ...asOf, ...drafting }} onDone={clear} onClose={() => setDrafting(undefined)} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
