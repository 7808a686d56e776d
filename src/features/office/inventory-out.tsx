import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { inventoryOut } from '@/domain/office/inventory';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';

export const List = (): ReactNode => (
  <ListPage
    record={inventoryOut}
    columns={['goods', 'auditPhase', 'date', 'purpose', 'totalMoney', 'recipient', 'code']}
    moreColumns={['brand', 'creatorUserId']}
    filters={['date', 'purpose', 'brand']}
  />
);

export function Form(): ReactNode {
  const [search] = useSearchParams();
  return (
    <FormPage
      record={inventoryOut}
      preset={{ items: [{ inventoryInItemId: search.get('batch') }] }}
      description="提交后就占用库存。金额按入库单价计算；签收单请作为附件上传。"
    >
      <Inputs
        of={inventoryOut}
        title="出库信息"
        names={['date', 'purpose', 'recipient', 'projectId', 'departmentId', 'remark']}
      />
      <LinesSection of={inventoryOut} name="items" />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => (
  <>
    <Facts
      of={inventoryOut}
      title="出库信息"
      names={['totalMoney', 'date', 'purpose', 'recipient', 'projectId', 'departmentId', 'remark']}
    />
    <LineFacts of={inventoryOut} name="items" />
  </>
);
