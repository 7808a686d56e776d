import type { ReactNode } from 'react';
import { payeeCorrection } from '@/domain/finance/payment-run';
import { pathsOf } from '@/domain/pages/page';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';

export const List = (): ReactNode => (
  <ListPage
    record={payeeCorrection}
    paths={{ detail: pathsOf(payeeCorrection).detail }}
    description="付款失败或退汇之后，在付款批次里更正账户，由另一位同事在这里确认。"
    columns={['payeeName', 'auditPhase', 'payeeBankAccount', 'paymentCode', 'paymentRunId', 'creatorUserId', 'code']}
    bulkActions={false}
  />
);

/** A correction is made on its payment. */
export const Form = List;

export const RecordFacts = (): ReactNode => (
  <>
    <Facts of={payeeCorrection} title="新账户" names={['payeeName', 'payeeBankName', 'payeeBankAccount', 'reason']} />
    <Facts
      of={payeeCorrection}
      title="没有付成的账户"
      names={['paymentCode', 'previousName', 'previousBankName', 'previousBankAccount']}
    >
      <LinkedFact of={payeeCorrection} name="paymentRunId" />
    </Facts>
  </>
);
