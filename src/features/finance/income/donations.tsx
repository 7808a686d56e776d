import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { agreement, unknownNumberNote } from '@/domain/finance/agreement';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { receiptLife } from '@/machines/receipt/machine';
import { Commands, type Offer } from '@/ui/commands';
import { lazily, pathTo } from '@/ui/feature';
import { lazyScreen } from '@/ui/lazy-screen';
import { LinkButton } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact, RecordLink } from '@/ui/record/linked';
import { Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { DONOR, RECEIPT, RECEIVED, TERMS } from './donation-sections';

// The inbox shows a gift's facts, and should not wait for its form, its list or a dialog.
export const List = lazyScreen(async () => (await import('./donation-list')).List);
export const Form = lazyScreen(async () => (await import('./donation-form')).Form);
const CommandDialog = lazily(async () => (await import('@/ui/form/command-dialog')).CommandDialog);

const { receiptCode, receiptNo, receiptDate, receiptMoney } = donation.fields;
const ISSUING = {
  receiptCode,
  receiptNo: { ...receiptNo, required: true },
  receiptDate: { ...receiptDate, default: 'today' },
  receiptMoney,
} as const;

function ReceiptButtons(): ReactNode {
  const { dto } = useShown(donation);
  const { id, version, receiptStatus, isApproved, totalIncomeMoney } = dto;
  const enabled = useMay(receiptBatch)('List') && isApproved;
  const holding = useQuery({ ...query(callsOf(receiptBatch).getAll, { donationId: id }), enabled });
  if (!useMay(donation)('Edit') || !isApproved || holding.isLoading) return null;
  const batch = holding.data?.items[0];
  if (batch)
    return (
      <RecordLink service={receiptBatch.service} id={batch.id}>
        在开票批次里办理
      </RecordLink>
    );
  const amend = (changes: object): Promise<unknown> =>
    request(callsOf(donation).update, { id, version, ...changes }, { quiet: true });
  const issuing: Offer = {
    children: receiptStatus === 'Voided' ? '重新开票' : undefined,
    dialog: (close) => (
      <CommandDialog
        title="登记捐赠票据"
        note="票据在财政票据系统里开具，这里只记下它的号码。"
        fields={ISSUING}
        start={{ receiptCode: dto.receiptCode }}
        send={(values) => amend({ ...values, receiptStatus: 'Issued' })}
        onClose={close}
      />
    ),
  };
  const voiding: Offer = {
    dialog: (close) => (
      <CommandDialog
        title={`作废票据 ${dto.receiptNo}`}
        label="作废"
        note="请先收回票据。作废的号码不能再用，之后可以换一个号码重新开票。"
        danger
        fields={{}}
        send={() => amend({ receiptStatus: 'Voided' })}
        onClose={close}
      />
    ),
  };
  const offers = { Issue: (totalIncomeMoney ?? 0) > 0 && issuing, Void: !receiptLife.can(dto, 'Issue') && voiding };
  return <Commands life={receiptLife} of={dto} size="xs" offers={offers} />;
}

/** Until it is approved, the record's warnings say this. */
function UnknownAgreement(): ReactNode {
  const { agreementNo, donatorId, isApproved } = useShown(donation).dto;
  const enabled = useMay(agreement)('List') && Boolean(isApproved && agreementNo && donatorId);
  const own = useQuery({
    ...query(callsOf(agreement).getAll, { donorId: donatorId ?? undefined, maxResultCount: 1000 }),
    enabled,
  });
  const text = enabled && unknownNumberNote(agreementNo ?? '', own.data?.items ?? []);
  return text && <Notice status="warning">{text}</Notice>;
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(donation);
  const { incomeType, goods, donatorId } = dto;
  const ifFilled = <Name extends keyof typeof dto>(...names: Name[]): Name[] => names.filter((name) => dto[name]);
  const donorLink = useMay(donor)('List') && donatorId && (
    <LinkButton quiet size="xs" to={pathTo(pathsOf(donor).detail, donatorId)}>
      全部捐赠
    </LinkButton>
  );
  return (
    <>
      <UnknownAgreement />
      <Facts
        of={donation}
        title="到账信息"
        names={
          incomeType === 'Material'
            ? [...RECEIVED]
            : [...RECEIVED, ...ifFilled('earlierGiftDate'), 'bankAccount', 'bankSerialNo']
        }
      >
        <LinkedFact of={donation} name="settlementId" />
      </Facts>
      {Boolean(goods?.length) && <LineFacts of={donation} name="goods" />}
      <Facts of={donation} title="用途与约定" names={['capitalProperty', 'fundId', ...TERMS]} />
      <Facts {...DONOR} actions={donorLink} />
      <Facts
        {...RECEIPT}
        names={[...RECEIPT.names, ...ifFilled('receiptMoney', 'voidedReceipts')]}
        actions={<ReceiptButtons />}
      />
    </>
  );
}
