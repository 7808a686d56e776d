import { Box, Button, Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Landmark, Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { bankAccount } from '@/domain/finance/account';
import { reconciliationCalls } from '@/domain/finance/reconciliation';
import { RECONCILIATION } from '@/domain/finance/reconciliation-page';
import { pathsOf } from '@/domain/pages/page';
import { Select } from '@/ui/controls/controls';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState, type UrlState } from '@/ui/list/use-list';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { BankReport } from './bank-report';
import { Matches, Statements } from './history';
import { ImportStatement } from './import-statement';
import type { Account } from './parts';
import { Reconcile } from './reconcile';

const VIEWS = { '': '对账', matched: '已匹配', statements: '对账单', income: '收入报表', expense: '支出报表' };
const EVERY_ACCOUNT = 'all';

function NoAccount(): ReactNode {
  return (
    <Panel>
      <Empty icon={Landmark} title="还没有银行账户" hint="先登记银行、支付宝或微信账户和它的期初余额，再来对账。">
        {useMay(bankAccount)('Create') && <LinkButton to={pathsOf(bankAccount).create}>登记账户</LinkButton>}
      </Empty>
    </Panel>
  );
}

function Views({ accounts, state }: { accounts: Account[]; state: UrlState }): ReactNode {
  const { params, set } = state;
  const [isImporting, setImporting] = useState(false);
  const mayImport = useMay(RECONCILIATION)('Import');
  const view = Object.hasOwn(VIEWS, params.view ?? '') ? (params.view ?? '') : '';
  const isReport = view === 'income' || view === 'expense';
  const usual = accounts.find(({ hasStatement }) => hasStatement) ?? accounts[0];
  const isEvery = isReport && params.account === EVERY_ACCOUNT;
  const account = isEvery ? undefined : (accounts.find(({ id }) => id === params.account) ?? usual);
  const choices = Object.fromEntries(accounts.map(({ id, name }) => [id, name]));
  const startImport = mayImport ? () => setImporting(true) : undefined;

  function body(): ReactNode {
    if (isReport) return <BankReport key={view} side={view} account={account} state={state} />;
    if (!account) return <NoAccount />;
    if (view === 'matched') return <Matches key={account.id} account={account} />;
    if (view === 'statements') return <Statements account={account} />;
    return <Reconcile key={account.id} account={account} state={state} onImport={startImport} />;
  }

  return (
    <>
      <Panel py={{ base: 0, md: 0 }}>
        <Flex align="center" wrap="wrap" columnGap={3}>
          <Box flex="1 1 320px" minW={0}>
            <TabStrip
              label="内容"
              tabs={Object.entries(VIEWS).map(([value, label]) => ({ value, label }))}
              value={view}
              onChange={(chosen) => set({ view: chosen, month: '', column: '' })}
            />
          </Box>
          {usual && (
            <Flex gap={2} py={2} flexGrow={{ base: 1, md: 0 }} minW={0}>
              <Box flex={1} minW={{ md: 56 }}>
                <Select
                  aria-label="账户"
                  choices={isReport ? { ...choices, [EVERY_ACCOUNT]: '全部账户（不含现金）' } : choices}
                  value={account?.id ?? EVERY_ACCOUNT}
                  onChange={(id) => set({ account: id, date: '', balance: '' })}
                />
              </Box>
              {startImport && account && (
                <Button onClick={startImport}>
                  <Upload /> 导入对账单
                </Button>
              )}
            </Flex>
          )}
        </Flex>
      </Panel>
      {body()}
      {isImporting && account && (
        <ImportStatement
          account={account}
          onImported={() => set({ view: '', account: account.id, date: '', balance: '' })}
          onClose={() => setImporting(false)}
        />
      )}
    </>
  );
}

export function ReconciliationPage(): ReactNode {
  const state = useUrlState();
  const accounts = useQuery(query(reconciliationCalls.getAccounts, {}, { alsoOn: [bankAccount.service] }));
  return (
    <Page description="把银行、支付宝或微信的对账单与账面逐笔核对。">
      <Loaded query={accounts}>{({ items }) => <Views accounts={items} state={state} />}</Loaded>
    </Page>
  );
}
