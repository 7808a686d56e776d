import { Badge, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { borrowing, clearReturn, takeBack } from '@/domain/office/borrowing';
import type { Dto } from '@/domain/records/declaration';
import { daysBetween } from '@/domain/values/dates';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Confirm, DialogButton } from '@/ui/modal';
import { Fact, Facts, type Section } from '@/ui/record/facts';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { ProcessPanel } from './process-panel';

const LOAN: Section<typeof borrowing> = {
  of: borrowing,
  title: '借用',
  names: ['description', 'quantity', 'borrowDate', 'expectedReturnDate', 'reason', 'remark'],
};

export function Standing({ loan: { returnDate, expectedReturnDate } }: { loan: Dto<typeof borrowing> }): ReactNode {
  const today = useToday();
  if (returnDate) return <Badge colorPalette="gray">已归还</Badge>;
  const daysLate = daysBetween(expectedReturnDate ?? today, today);
  return daysLate > 0 ? (
    <Badge colorPalette="red">逾期 {daysLate} 天</Badge>
  ) : (
    <Badge colorPalette="blue">借用中</Badge>
  );
}

const STANDING = {
  id: 'standing',
  label: '归还',
  width: 120,
  cell: (loan: Dto<typeof borrowing>) => loan.isApproved && <Standing loan={loan} />,
};

export const List = (): ReactNode => (
  <ListPage
    record={borrowing}
    columns={['description', 'auditPhase', STANDING, 'quantity', 'expectedReturnDate', 'creatorUserId', 'code']}
    moreColumns={['borrowDate', 'returnDate', 'condition']}
    filters={['borrowDate', 'isOverdue']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={borrowing}>
    <Inputs {...LOAN} />
  </FormPage>
);

function ClearReturn({ id }: { id: string }): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Confirm
      title="撤销归还"
      label="撤销归还"
      size="sm"
      danger
      action={() => request(clearReturn, { id }, { quiet: true })}
      onClose={close}
    >
      <Text>物品会重新算作借出。这次撤销会记入审批记录。</Text>
    </Confirm>
  );
  return (
    <DialogButton size="xs" dialog={dialog}>
      撤销归还
    </DialogButton>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(borrowing);
  return (
    <>
      <Facts {...LOAN}>
        {dto.isApproved && (
          <Fact label="现在">
            <Standing loan={dto} />
          </Fact>
        )}
      </Facts>
      <ProcessPanel
        process={takeBack}
        title="归还"
        names={['returnDate', 'condition']}
        actions={<ClearReturn id={dto.id} />}
      />
    </>
  );
}
