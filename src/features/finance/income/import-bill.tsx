import { Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { query } from '@/api/queries';
import { bankAccount, UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { platformSettlement } from '@/domain/finance/platform';
import {
  billFields,
  fundBill,
  platformCalls,
  tradeBill,
  type BillOptions,
  type BillReport,
} from '@/domain/finance/platform-bills';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { formatYuan, sumOfYuan } from '@/domain/values/money';
import { DropZone, ProgressLine } from '@/ui/controls/drop-zone';
import { pathTo } from '@/ui/feature';
import { FigureStrip } from '@/ui/figure';
import { useLooseFields } from '@/ui/form/loose-fields';
import { TrialButtons, useFileTrial } from '@/ui/import/file-trial';
import { RowsGrid } from '@/ui/import/preview';
import { isSound, TablePreview } from '@/ui/import/table-preview';
import { ActionBar, LinkButton, Page, Panel } from '@/ui/page';
import { Empty, Loaded, Notice, RefusalNotice } from '@/ui/states';

type Account = Dto<typeof bankAccount>;

const choicesOf = (accounts: Account[], kind: Account['kind']): Record<string, string> =>
  Object.fromEntries(
    accounts.flatMap((account) =>
      account.kind === kind && account.isActive && account.accountNo !== UNNAMED_ACCOUNT
        ? [[account.id, account.name]]
        : [],
    ),
  );

function Figures({ report }: { report: BillReport }): ReactNode {
  const { giftCount, giftMoney, refundMoney, feeMoney, existCount, receiptCount, payouts, sample, objection } = report;
  const [first, second] = payouts;
  return (
    <>
      <FigureStrip
        label="预览结果"
        figures={[
          !report.isFundBill && [`捐赠 ${giftCount} 笔`, formatYuan(giftMoney)],
          refundMoney !== 0 && ['退款', formatYuan(refundMoney)],
          !report.isFundBill && ['手续费', formatYuan(feeMoney)],
          [
            second ? `提现 ${payouts.length} 笔` : first ? `提现，${first.date} 到账` : '提现',
            formatYuan(sumOfYuan(payouts.map(({ money }) => money))),
          ],
          receiptCount > 0 && ['索要票据', `${receiptCount} 笔`],
          existCount > 0 && ['已登记过，不再读入', `${existCount} 笔`],
        ]}
      />
      {objection && <Notice status="error">{objection}</Notice>}
      {sample.length > 0 && (
        <RowsGrid
          label="读到的前几笔"
          headers={['序号', '日期', '捐赠人', '金额', '订单号']}
          rows={sample.map(({ date, name, money, serialNo }, index) => [
            index + 1,
            date,
            name,
            formatYuan(money),
            serialNo ?? '',
          ])}
        />
      )}
    </>
  );
}

function Wizard({ accounts }: { accounts: Account[] }): ReactNode {
  const navigate = useNavigate();
  const platforms = choicesOf(accounts, 'Platform');
  const [first, second] = Object.keys(platforms);
  const { accountId, toAccountId } = billFields;
  const { values, inputs, isReady } = useLooseFields(
    {
      ...billFields,
      accountId: f.choice(accountId.label, platforms, { required: true }),
      toAccountId: f.choice(toAccountId.label, choicesOf(accounts, 'Bank'), { hint: toAccountId.hint }),
    },
    second ? null : { accountId: first },
  );
  const trial = useFileTrial(platformCalls.import, ({ id }) => {
    if (id) void navigate(pathTo(pathsOf(platformSettlement).detail, id), { state: { submit: true } });
  });
  const { shown, send, progress, error } = trial;
  const chosen = Object.fromEntries(
    Object.keys(billFields).map((name) => [name, values[name] || undefined]),
  ) as BillOptions;
  const isAsShown = Object.entries(chosen).every(
    ([name, value]) => shown?.options[name as keyof BillOptions] === value,
  );
  return (
    <>
      <Panel title="整份账单的设置">{inputs}</Panel>
      <Panel title={shown ? `预览：${shown.file.name}` : '账单'} overflowWrap="anywhere">
        <Stack gap={4}>
          {shown ? (
            <TablePreview
              {...shown}
              of={shown.report.isFundBill ? fundBill : tradeBill}
              disabled={progress !== undefined}
              onChange={(changed) => send('Preview', { ...changed, ...chosen })}
            >
              <Figures report={shown.report} />
            </TablePreview>
          ) : (
            <DropZone
              label="选择账单"
              hint="微信支付的交易账单、支付宝的业务明细，或平台的捐赠名单。压缩包不用解压，最多 20 万笔"
              progress={progress}
              onFiles={([file]) => file && isReady() && send('Preview', chosen, file)}
            />
          )}
          {shown && progress !== undefined && <ProgressLine done={progress} />}
          {progress !== undefined && (
            <Text role="status" color="fg.muted">
              {progress < 1 ? `正在上传 ${Math.round(progress * 100)}%` : '已上传，正在逐笔核对'}
            </Text>
          )}
          <RefusalNotice error={error} />
        </Stack>
      </Panel>
      {shown && (
        <ActionBar>
          <TrialButtons
            trial={trial}
            verb={isAsShown ? '提交审批' : '按新的设置预览'}
            isSound={!isAsShown || (isSound(shown.report) && !shown.report.objection)}
            onImport={() => isReady() && send(isAsShown ? 'Import' : 'Preview', { ...shown.options, ...chosen })}
          />
        </ActionBar>
      )}
    </>
  );
}

export function ImportBill(): ReactNode {
  const accounts = useQuery(query(callsOf(bankAccount).getAll, { maxResultCount: 1000 }));
  return (
    <Page narrow description="一份账单只审批一次。捐赠按全额入账，手续费记为筹资费用，提现记为内部转账。">
      <Loaded query={accounts}>
        {({ items }) =>
          Object.keys(choicesOf(items, 'Platform')).length > 0 ? (
            <Wizard accounts={items} />
          ) : (
            <Panel>
              <Empty
                title="还没有收款平台"
                hint="把微信支付、支付宝或腾讯公益登记为一个账户，类型选“收款平台”，账号填商户号。"
              >
                <LinkButton to={pathsOf(bankAccount).create}>新建账户</LinkButton>
              </Empty>
            </Panel>
          )
        }
      </Loaded>
    </Page>
  );
}
