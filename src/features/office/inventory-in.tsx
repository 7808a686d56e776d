import type { ReactNode } from 'react';
import { inventoryIn } from '@/domain/office/inventory';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, DeclaredInputs, FieldGrid, LinesSection, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';
import { LineFacts } from '@/ui/record/line-facts';
import { useShown } from '@/ui/use-record';
import { useViewer } from '@/ui/viewer';

export const List = (): ReactNode => (
  <ListPage
    record={inventoryIn}
    columns={['goods', 'auditPhase', 'date', 'source', 'totalMoney', 'keeperUserId', 'code']}
    moreColumns={['brand', 'isJoinInventoryManage', 'creatorUserId']}
    filters={['date', 'source', 'brand', 'isJoinInventoryManage']}
  />
);

type Optional =
  'donationId' | 'expenseRecordId' | 'inventoryOutId' | 'fundId' | 'purpose' | 'projectId' | 'departmentId';

/** One that no longer applies stays while it has a value, so that it can be cleared. */
function InputIf({ name, applies }: { name: Optional; applies: boolean }): ReactNode {
  const { value } = useField(inventoryIn, name);
  return (applies || Boolean(value)) && <DeclaredInput name={name} />;
}

function SourceInputs(): ReactNode {
  const source = useField(inventoryIn, 'source').value;
  return (
    <>
      <InputIf name="donationId" applies={source === 'Donation'} />
      <InputIf name="expenseRecordId" applies={source === 'Purchase'} />
      <InputIf name="inventoryOutId" applies={source === 'Return'} />
      <InputIf name="fundId" applies={source === 'Return'} />
    </>
  );
}

const USE = ['purpose', 'projectId', 'departmentId'] as const;

function UseInputs(): ReactNode {
  const isKept = useField(inventoryIn, 'isJoinInventoryManage').value;
  const source = useField(inventoryIn, 'source').value;
  const mayPassThrough = source !== 'Return' && source !== 'Opening';
  return (
    <>
      {(mayPassThrough || !isKept) && <DeclaredInput name="isJoinInventoryManage" />}
      {USE.map((name) => (
        <InputIf key={name} name={name} applies={mayPassThrough && !isKept} />
      ))}
    </>
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={inventoryIn} preset={{ keeperUserId: useViewer().user.id }}>
      <FieldGrid title="入库信息">
        <DeclaredInputs of={inventoryIn} names={['date', 'source']} />
        <SourceInputs />
        <DeclaredInput name="keeperUserId" />
        <UseInputs />
        <DeclaredInput name="remark" />
      </FieldGrid>
      <LinesSection of={inventoryIn} name="items" />
    </FormPage>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(inventoryIn);
  return (
    <>
      <Facts
        of={inventoryIn}
        title="入库信息"
        names={[
          'totalMoney',
          'date',
          'source',
          'keeperUserId',
          'isJoinInventoryManage',
          ...USE.filter((name) => dto[name]),
          'remark',
        ]}
      >
        <LinkedFact of={inventoryIn} name="donationId" />
        <LinkedFact of={inventoryIn} name="expenseRecordId" />
        <LinkedFact of={inventoryIn} name="inventoryOutId" />
        <LinkedFact of={inventoryIn} name="fundId" />
      </Facts>
      <LineFacts of={inventoryIn} name="items" />
    </>
  );
}
