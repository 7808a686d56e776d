import { Heading, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { ledgerCalls } from '@/domain/finance/ledger';
import { financePages } from '@/domain/finance/pages';
import { spacedOut } from '@/domain/upkeep/checkpoints';
import { chinaTime, monthLabel } from '@/domain/values/dates';
import { formatYuan, sumOfYuan } from '@/domain/values/money';
import { PlainTable } from '@/ui/list/plain-table';
import { Paper, Printable } from '@/ui/printable';
import { Empty, Loaded } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

function Sheet({ id }: { id: string }): ReactNode {
  const { tenant } = useViewer();
  const sheet = useQuery(query(ledgerCalls.getClosingSheet, { id }, { quiet: true }));
  return (
    <Loaded query={sheet}>
      {({ month, userName, time, accounts, voucherCount, checkpoint, keyFingerprint }) => (
        <Paper>
          <Stack gap={1} textAlign="center">
            <Heading as="h2" size="xl">
              {monthLabel(month)}结账单
            </Heading>
            <Text>{tenant.name}</Text>
            <Text color="fg.muted">
              {userName}于 {chinaTime(time).slice(0, 16)} 结账
            </Text>
          </Stack>
          <Text>
            {voucherCount === 0 ? '本月没有记账凭证' : `本月记账凭证 ${voucherCount} 张：记-1 至 记-${voucherCount}`}
          </Text>
          <PlainTable
            label="月末余额"
            items={accounts}
            columns={[
              { label: '账户', cell: ({ name }) => name },
              {
                label: '月末余额',
                alignEnd: true,
                total: formatYuan(sumOfYuan(accounts.map(({ balance }) => balance))),
                cell: ({ balance }) => formatYuan(balance),
              },
            ]}
          />
          <Stack gap={1}>
            <Heading as="h2" size="md">
              第 {checkpoint.id} 号存证的指纹
            </Heading>
            <Text fontFamily="mono">{spacedOut(checkpoint.fingerprint)}</Text>
            <Text color="fg.muted">
              它对应结账时的全部审批记录、账目和日志。请把这张纸随凭证装订；日后在服务器上运行 npx shanlu verify
              并跟上这串指纹，就能核对它们有没有被改写。
            </Text>
          </Stack>
          <Stack gap={1}>
            <Heading as="h2" size="md">
              签名密钥的指纹
            </Heading>
            <Text fontFamily="mono">{spacedOut(keyFingerprint)}</Text>
            <Text color="fg.muted">每张结账单上的都相同。核验审计包时，显示的密钥指纹应与它一致。</Text>
          </Stack>
          <SimpleGrid columns={2} pt={8}>
            <Text>结账人签字：</Text>
            <Text>复核人签字：</Text>
          </SimpleGrid>
        </Paper>
      )}
    </Loaded>
  );
}

export function ClosingSheet(): ReactNode {
  const id = useSearchParams()[0].get('id');
  return (
    <Printable back={financePages.overview.url}>
      <Heading as="h1" srOnly>
        结账单
      </Heading>
      {id ? <Sheet id={id} /> : <Empty title="没有指定哪一次结账" hint="请在财务总览点“结账”，从结账记录里打开。" />}
    </Printable>
  );
}
