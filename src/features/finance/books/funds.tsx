import type { ReactNode } from 'react';
import { fund } from '@/domain/finance/fund';
import { STATEMENT_PATH } from '@/features/finance/paths';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';
import { OwnEntries } from './own-entries';

export const List = (): ReactNode => (
  <ListPage
    record={fund}
    description="钱可以用在哪里。捐赠人限定了用途的，各立一笔资金，与它放在哪个账户无关。"
    columns={['name', 'balance', 'kind', 'purpose', 'endDate']}
    moreColumns={['startDate', 'paysOverhead', 'openingBalance']}
    filters={['kind']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={fund}>
    <Inputs of={fund} title="用途与期限" names={['name', 'startDate', 'endDate', 'purpose', 'paysOverhead']} />
    <Inputs of={fund} title="期初" names={['openingBalance', 'openingDate']} />
  </FormPage>
);

function Fund(): ReactNode {
  const { id } = useShown(fund).dto;
  const statement = (
    <LinkButton quiet size="xs" to={pathTo(STATEMENT_PATH, id)}>
      给捐赠人的报告
    </LinkButton>
  );
  return (
    <>
      <Facts
        of={fund}
        title="资金"
        names={['balance', 'openingBalance', 'kind', 'startDate', 'endDate', 'paysOverhead', 'purpose']}
        actions={statement}
      />
      <OwnEntries of={{ fundId: id }} />
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={fund}>
    <Fund />
  </RecordPage>
);
