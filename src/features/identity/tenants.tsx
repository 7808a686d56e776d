import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { tenant } from '@/domain/identity/tenant';
import type { Dto } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { Fact, Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';

const standing = ({ isActive }: Dto<typeof tenant>): ReactNode => (
  <Badge colorPalette={isActive ? 'green' : 'gray'}>{isActive ? '在用' : '已停用'}</Badge>
);

export function List(): ReactNode {
  return (
    <ListPage
      record={tenant}
      description="每个租户是一家基金会，各有自己的用户和数据，彼此不可见。"
      columns={['name', 'tenancyName', { id: 'isActive', label: '状态', width: 90, cell: standing }, 'creationTime']}
      filters={['isActive']}
      bulkActions={false}
    />
  );
}

const FirstAdmin = (): ReactNode =>
  !useFormState().dto && <Inputs of={tenant} title="第一位管理员" names={['adminPassword', 'adminEmailAddress']} />;

export function Form(): ReactNode {
  return (
    <FormPage record={tenant}>
      <Inputs of={tenant} title="基金会" names={['name', 'tenancyName', 'isActive']} />
      <FirstAdmin />
    </FormPage>
  );
}

function TenantFacts(): ReactNode {
  const { dto } = useShown(tenant);
  return (
    <Facts of={tenant} title="基金会" names={['name', 'tenancyName']}>
      <Fact label="状态">{standing(dto)}</Fact>
      <Fact label="创建时间">{chinaTime(dto.creationTime)}</Fact>
    </Facts>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={tenant}>
    <TenantFacts />
  </RecordPage>
);
