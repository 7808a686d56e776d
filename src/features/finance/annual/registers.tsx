import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { ONCE, query } from '@/api/queries';
import { annualProfile, relatedParty } from '@/domain/finance/annual-records';
import { callsOf } from '@/domain/records/calls';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { columnNamed } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { plainScreens } from '@/ui/record/plain-screens';
import { RecordPage } from '@/ui/record/record-page';
import { Loaded } from '@/ui/states';
import { useToday } from '@/ui/today';

export const parties = plainScreens(
  {
    of: relatedParty,
    title: '理事或关联方',
    names: [
      'name',
      'type',
      'relation',
      'post',
      'employer',
      'isSalaried',
      'startDate',
      'endDate',
      'donorId',
      'organizationUnitId',
      'otherNames',
    ],
  },
  {
    description: '理事、监事、发起人、主要捐赠人等。与他们的捐赠、资助和交易会列入年报，并在公开日历里提醒。',
    columns: [
      'name',
      { ...columnNamed(relatedParty, 'relation'), width: 190 },
      'post',
      'employer',
      'startDate',
      'endDate',
    ],
    moreColumns: ['type', 'isSalaried'],
    filters: ['relation', 'post'],
  },
);

const SECTIONS: Section<typeof annualProfile>[] = [
  { of: annualProfile, title: '适用年度', names: ['year', 'name'] },
  {
    of: annualProfile,
    title: '登记信息',
    names: [
      'foundedDate',
      'recognisedDate',
      'supervisor',
      'originalFund',
      'staffCount',
      'website',
      'hasTaxStatus',
      'scope',
    ],
  },
  { of: annualProfile, title: '本会的重大事项标准', names: ['majorDealing', 'majorInvestment', 'majorAssetChange'] },
  {
    of: annualProfile,
    title: '年报各表的标准',
    names: ['largeGiftPercent', 'largeGiftMoney', 'largePayeePercent', 'majorProjectPercent', 'majorProjectYears'],
  },
];

/** A new year's settings start from the newest, since few of them change. */
function ProfileForm(): ReactNode {
  const newest = useQuery({ ...query(callsOf(annualProfile).getAll, { maxResultCount: 1 }), ...ONCE });
  const [params, today] = [useSearchParams()[0], useToday()];
  const year = Number(params.get('year')) || Number(today.slice(0, 4));
  return (
    <Loaded query={newest}>
      {({ items: [last] }) => {
        const kept = SECTIONS.flatMap(({ names }) => (last ? names.map((name) => [name, last[name]] as const) : []));
        return (
          <FormPage
            record={annualProfile}
            preset={{ ...Object.fromEntries(kept), year, name: '登记信息和公开标准' }}
            description="名称、信用代码、登记机关、法定代表人和住所取自本会的机构资料。"
          >
            {SECTIONS.map((section) => (
              <Inputs key={section.title} {...section} />
            ))}
          </FormPage>
        );
      }}
    </Loaded>
  );
}

export const profiles = {
  List: (): ReactNode => (
    <ListPage
      record={annualProfile}
      description="每条从起始年度起一直适用，直到下一条。登记信息或标准变了就新建一条，往年的报告不受影响。"
      columns={['name', 'year', 'majorDealing', 'majorInvestment', 'majorAssetChange']}
    />
  ),
  Form: ProfileForm,
  Detail: (): ReactNode => (
    <RecordPage record={annualProfile}>
      {SECTIONS.map((section) => (
        <Facts key={section.title} {...section} />
      ))}
    </RecordPage>
  ),
};
