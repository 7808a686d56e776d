import type { ReactNode } from 'react';
import { inventoryIn } from '@/domain/office/inventory';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { ApprovablePage } from '@/ui/record/record-page';
import { useViewer } from '@/ui/viewer';
import { inventoryInPaths } from './paths';

export const List = (): ReactNode => (
  <ListPage
    record={inventoryIn}
    paths={inventoryInPaths}
    columns={['goods', 'auditPhase', 'date', 'source', 'totalMoney', 'keeperUserId', 'code']}
    moreColumns={['brand', 'isJoinInventoryManage', 'creatorUserId']}
    filters={['date', 'source', 'brand', 'isJoinInventoryManage']}
  />
);

export function Form(): ReactNode {
  return (
    <FormPage record={inventoryIn} paths={inventoryInPaths} preset={{ keeperUserId: useViewer().user.id }}>
      <Inputs
        of={inventoryIn}
        title="入库信息"
        names={['date', 'source', 'keeperUserId', 'isJoinInventoryManage', 'remark']}
      />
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
    />
    <LineFacts of={inventoryIn} name="items" />
  </>
);

export const Detail = (): ReactNode => <ApprovablePage record={inventoryIn} />;
