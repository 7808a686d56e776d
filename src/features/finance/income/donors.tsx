import { Button, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { donor, eraseDonor, MAX_MERGED, mergeDonors } from '@/domain/finance/donor';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { ERASED_NAME } from '@/domain/records/erasure';
import { DONOR_STATEMENT_PATH, DONOR_STATEMENTS_PATH, THANKS_PATH, USE_REPORT_PATH } from '@/features/finance/paths';
import { Labelled, Select } from '@/ui/controls/controls';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { columnNamed } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { PagedTable, usePages } from '@/ui/list/paged-table';
import type { PlainColumn } from '@/ui/list/plain-table';
import { SelectionBar, type Selection } from '@/ui/list/selection';
import { Confirm } from '@/ui/modal';
import { LinkButton, Panel, TextLink } from '@/ui/page';
import { ErasurePanel } from '@/ui/record/erasure-panel';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Empty } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';

const DONOR: Section<typeof donor> = {
  of: donor,
  title: '档案',
  names: [
    'name',
    'type',
    'creditCode',
    'phone',
    'email',
    'contact',
    'isRelatedParty',
    'isAnonymous',
    'otherNames',
    'remark',
  ],
};

function MergeBar({ selection }: { selection: Selection }): ReactNode {
  const { ids, names, onChange } = selection;
  const [keptId, setKeptId] = useState<string>();
  async function merge(id: string): Promise<void> {
    await request(mergeDonors, { id, sourceIds: ids.filter((other) => other !== id) }, { quiet: true });
    toastSuccess('已合并');
    onChange([]);
  }
  return (
    <>
      <SelectionBar selection={selection} unit="个" most={MAX_MERGED}>
        {ids.length < 2 && <Text color="fg.muted">再选一个才能合并</Text>}
        <Button disabled={ids.length < 2} onClick={() => setKeptId(ids[0])}>
          合并
        </Button>
      </SelectionBar>
      {keptId && (
        <Confirm
          title={`合并 ${ids.length} 个捐赠人`}
          label="合并"
          action={() => merge(keptId)}
          onClose={() => setKeptId(undefined)}
        >
          <Labelled label="保留">
            <Select choices={names} value={keptId} onChange={setKeptId} />
          </Labelled>
          <Text color="fg.muted">
            {ids.flatMap((id) => (id === keptId ? [] : `“${names[id]}”`)).join('、')}
            的捐赠都会归到它名下，这些名称记为它的“其他名称”。捐赠记录上的姓名和票据不变。合并不能撤销。
          </Text>
        </Confirm>
      )}
    </>
  );
}

export function List(): ReactNode {
  const mayMerge = useMay(donor)('Merge');
  return (
    <ListPage
      record={donor}
      description="捐赠通过审批后按名称自动建档。同一个人有几个名称的，勾选后合并。"
      columns={['name', 'type', 'phone', 'totalMoney', 'giftCount', 'lastDate', 'isRelatedParty']}
      moreColumns={['creditCode', 'isAnonymous', 'otherNames', 'remark']}
      filters={['type', 'isRelatedParty', 'phone']}
      actions={
        <LinkButton quiet to={DONOR_STATEMENTS_PATH}>
          全部对账单
        </LinkButton>
      }
      bulkActions={mayMerge ? (selection) => <MergeBar selection={selection} /> : undefined}
    />
  );
}

export const Form = (): ReactNode => (
  <FormPage record={donor}>
    <Inputs {...DONOR} />
  </FormPage>
);

const GIFT_COLUMNS: PlainColumn<Dto>[] = [
  { label: '编号', cell: ({ id, code }) => <TextLink to={pathTo(pathsOf(donation).detail, id)}>{code}</TextLink> },
  ...['incomeDate', 'donatorName', 'capitalProperty', 'receiptStatus', 'totalIncomeMoney'].map((name) =>
    columnNamed(donation, name),
  ),
];

function Gifts(): ReactNode {
  const { id } = useShown(donor).dto;
  const [pages, paging] = usePages();
  const gifts = useQuery({
    ...query(callsOf(donation).getAll, { donatorId: id, isApproved: true, ...paging }),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title="捐赠记录">
      <PagedTable
        label="捐赠记录"
        columns={GIFT_COLUMNS}
        query={gifts}
        pages={pages}
        empty={<Empty title="还没有已通过的捐赠" />}
      />
    </Panel>
  );
}

function Erasure(): ReactNode {
  const { id, name, type, creditCode } = useShown(donor).dto;
  return (
    <ErasurePanel
      name={name}
      proof={{ label: '姓名', text: name }}
      isOffered={useMay(donor)('Erase') && type !== 'Organization' && !creditCode && name !== ERASED_NAME}
      send={(typed) => request(eraseDonor, { id, name: typed }, { quiet: true })}
    >
      抹除后，档案、捐赠记录和明细账里不再有姓名、联系方式、账号和留言。日期、金额、票据号码和附件仍然保留。
    </ErasurePanel>
  );
}

function Papers(): ReactNode {
  const { id } = useShown(donor).dto;
  return Object.entries({ 对账单: DONOR_STATEMENT_PATH, 感谢证书: THANKS_PATH, 使用报告: USE_REPORT_PATH }).map(
    ([label, path]) => (
      <LinkButton key={path} quiet to={pathTo(path, id)}>
        {label}
      </LinkButton>
    ),
  );
}

export function Detail(): ReactNode {
  const mayReadGifts = useMay(donation)('List');
  return (
    <RecordPage record={donor} actions={<Papers />}>
      <Facts {...DONOR} names={['totalMoney', 'giftCount', 'lastDate', ...DONOR.names.slice(1)]} />
      {mayReadGifts && <Gifts />}
      <Erasure />
    </RecordPage>
  );
}
