import { Flex, Span } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { paymentStatuses } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { payeeCorrection, paymentRun } from '@/domain/finance/payment-run';
import { refund } from '@/domain/finance/refund';
import { bounceFields, correctionFields, rectifyFields, runCalls, type Payment } from '@/domain/finance/run-calls';
import { beneficiary } from '@/domain/people/beneficiary';
import { serviceRecord } from '@/domain/people/service-record';
import { paymentLife } from '@/machines/payment/payment';
import { useCommand } from '@/ui/commands';
import { SearchInput } from '@/ui/inputs/search-input';
import { CommandDialog } from '@/ui/form/command-dialog';
import { PagedTable, usePages } from '@/ui/list/paged-table';
import type { PlainColumn } from '@/ui/list/plain-table';
import { statusColumn } from '@/ui/list/status-column';
import { Panel, QuietButton } from '@/ui/page';
import { RecordLink } from '@/ui/record/linked';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { PATIENT } from './run-list';

const STATUS = statusColumn(paymentStatuses, { Sent: 'blue', Paid: 'green', Failed: 'red', Bounced: 'red' });

const COMMANDS = {
  Bounce: {
    verb: '登记退汇',
    label: '登记',
    call: runCalls.bounce,
    fields: bounceFields,
    note: '钱付出之后又被退了回来。它仍然是欠款，可以更正账户后重付。',
  },
  Correct: {
    verb: '更正账户',
    label: '提交确认',
    call: runCalls.correctAccount,
    fields: correctionFields,
    note: '另一位同事确认新账户之后才能重付，金额不再审批。',
  },
  Rectify: {
    verb: '改为已付',
    label: '改为已付',
    call: runCalls.rectify,
    fields: rectifyFields,
    note: '用于记错了的：银行其实已经付出，也没有退回。请先核对银行的回单。',
  },
  Drop: {
    verb: '不再支付',
    label: '提交',
    call: runCalls.drop,
    fields: {},
    note: '还没有入账的支出会回到待付款。已经计入支出的，会提交一笔等额的退款，通过后冲减支出。',
  },
} as const;
type Asked = { command: keyof typeof COMMANDS; payment: Payment };

function payeeOf({ payeeName, expenseId, beneficiaryId }: Payment): ReactNode {
  const [service, id] = expenseId ? [expense.service, expenseId] : [beneficiary.service, beneficiaryId];
  return id ? (
    <RecordLink service={service} id={id}>
      {payeeName}
    </RecordLink>
  ) : (
    payeeName
  );
}

function noteOn({ status, date, reason, pending, serviceRecordId }: Payment): ReactNode {
  if (pending && status !== 'Paid') {
    const what = pending.service === refund.service ? '退款' : '新账户';
    return <RecordLink {...pending}>{pending.isApproved ? `${what}已确认` : `${what}待确认`}</RecordLink>;
  }
  if (status !== 'Paid') return reason;
  return (
    <Span display="inline-flex" gap={2}>
      <Span>{date}</Span>
      {serviceRecordId && (
        <RecordLink service={serviceRecord.service} id={serviceRecordId}>
          服务记录
        </RecordLink>
      )}
    </Span>
  );
}

export function Payments(): ReactNode {
  const { id } = useShown(paymentRun).dto;
  const [[pages, paging], [keyword, setKeyword]] = [usePages(), useState('')];
  const found = useQuery({
    ...query(runCalls.getPayments, { id, keyword, ...paging }, { quiet: true, alsoOn: [refund.service] }),
    placeholderData: keepPreviousData,
  });
  const { asked, ask, close, around } = useCommand<Asked>();
  const [mayPay, mayCorrect] = [useMay(paymentRun)('Pay'), useMay(payeeCorrection)('Create')];
  function buttonsOf(payment: Payment): ReactNode {
    const isFree = paymentLife.can(payment, 'Resend') && payment.pending?.isApproved !== false;
    const offered = [
      mayPay && paymentLife.can(payment, 'Bounce') && ('Bounce' as const),
      mayCorrect && isFree && payment.account !== null && ('Correct' as const),
      mayPay && isFree && ('Rectify' as const),
      mayPay && isFree && (payment.expenseId ?? payment.beneficiaryId) !== null && ('Drop' as const),
    ].filter((command) => command !== false);
    return offered.length > 0 ? (
      <Flex gap={1} justify="end" wrap="wrap">
        {offered.map((command) => (
          <QuietButton key={command} size="xs" onClick={() => ask({ command, payment })}>
            {COMMANDS[command].verb}
          </QuietButton>
        ))}
      </Flex>
    ) : null;
  }
  const columns: PlainColumn<Payment>[] = [
    { label: '户名', cell: payeeOf },
    { label: '账号', cell: ({ bankName, account }) => [bankName, account].filter(Boolean).join(' ') },
    { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
    STATUS,
    { label: '说明', cell: noteOn },
    { label: '操作', alignEnd: true, cell: buttonsOf },
  ];
  function dialogOf({ command, payment: { id: paymentId, payeeName, bankName } }: Asked): ReactNode {
    const { verb, call, ...dialog } = COMMANDS[command];
    return (
      <CommandDialog
        {...dialog}
        title={`${verb}：${payeeName}`}
        start={{ payeeName, payeeBankName: bankName }}
        send={(values) => request(call, { ...values, id, paymentId }, PATIENT)}
        onClose={close}
      />
    );
  }
  const search = (
    <SearchInput
      aria-label="查找付款"
      placeholder="户名或付款编号"
      maxW={52}
      value={keyword}
      onSearch={(text) => (setKeyword(text), pages.reset())}
    />
  );
  return (
    <Panel title="付款明细" actions={search}>
      <PagedTable
        label="付款明细"
        columns={columns}
        query={found}
        pages={pages}
        empty={keyword ? '没有找到。' : '批次已经取消。'}
      />
      {asked && around(dialogOf(asked))}
    </Panel>
  );
}
