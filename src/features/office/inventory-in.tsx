import type { ReactNode } from 'react';
import { inventoryIn } from '@/domain/office/inventory';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, DeclaredInputs, FieldGrid, LinesSection, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';
import { LineFacts } from '@/ui/record/line-facts';
import { useViewer } from '@/ui/viewer';

export const List = (): ReactNode => (
  <ListPage
    record={inventoryIn}
    columns={['goods', 'auditPhase', 'date', 'source', 'totalMoney', 'keeperUserId', 'code']}
    moreColumns={['brand', 'isJoinInventoryManage', 'creatorUserId']}
    filters={['date', 'source', 'brand', 'isJoinInventoryManage']}
  />
);

const SOURCE_FIELDS = { Donation: 'donationId', Purchase: 'expenseRecordId' } as const;

/** The document that the chosen source has, and one that was named for another, so that it can be cleared. */
function SourceInputs(): ReactNode {
  const source = useField(inventoryIn, 'source').value;
  const named = {
    donationId: useField(inventoryIn, 'donationId').value,
    expenseRecordId: useField(inventoryIn, 'expenseRecordId').value,
  };
  return Object.entries(SOURCE_FIELDS).map(
    ([kind, name]) => (kind === source || named[name]) && <DeclaredInput key={name} name={name} />,
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={inventoryIn} preset={{ keeperUserId: useViewer().user.id }}>
      <FieldGrid title="入库信息">
        <DeclaredInputs of={inventoryIn} names={['date', 'source']} />
        <SourceInputs />
        <DeclaredInputs of={inventoryIn} names={['keeperUserId', 'isJoinInventoryManage', 'remark']} />
      </FieldGrid>
      <LinesSection of={inventoryIn} name="items" />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => (
  <>
    <Facts
      of={inventoryIn}
      title="入库信息"
      names={['totalMoney', 'date', 'source', 'keeperUserId', 'isJoinInventoryManage', 'remark']}
    >
      <LinkedFact of={inventoryIn} name="donationId" />
      <LinkedFact of={inventoryIn} name="expenseRecordId" />
    </Facts>
    <LineFacts of={inventoryIn} name="items" />
  </>
);
