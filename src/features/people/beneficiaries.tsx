import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { beneficiary, beneficiaryCalls } from '@/domain/people/beneficiary';
import { callsOf } from '@/domain/records/calls';
import { f } from '@/domain/records/fields';
import { pathTo } from '@/ui/feature';
import { useLooseFields } from '@/ui/form/loose-fields';
import { ListPage } from '@/ui/list/list-page';
import { Confirm, DialogButton } from '@/ui/modal';
import { LinkButton } from '@/ui/page';
import { Loading } from '@/ui/states';
import { useRecordId } from '@/ui/use-record';
import { useIsStaff, useMay } from '@/ui/viewer';
import { BeneficiaryForm } from './beneficiary-form';
import { SCHOOL_COLUMN } from './columns';
import { ImportButton } from './import-button';

/** By a request's body, since a list's filters go into the address. */
function FindByNumber({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const { values, inputs, isReady } = useLooseFields({ idCardNo: f.text('证件号', { required: true }) }, null);
  async function find(): Promise<void> {
    const { match } = await request(
      beneficiaryCalls.checkExist,
      { idCardNo: String(values.idCardNo) },
      { quiet: true },
    );
    if (!match) throw new Error('没有这个证件号的档案');
    await navigate(pathTo(pathsOf(beneficiary).detail, match.id));
  }
  return (
    <Confirm title="按证件号查找" label="查找" size="sm" isReady={isReady} action={find} onClose={onClose}>
      {inputs}
    </Confirm>
  );
}

export function List(): ReactNode {
  const [mayCreate, isStaff] = [useMay(beneficiary)('Create'), useIsStaff()];
  const actions = mayCreate && (
    <>
      {isStaff && <DialogButton dialog={(close) => <FindByNumber onClose={close} />}>按证件号查找</DialogButton>}
      <ImportButton />
      <LinkButton quiet to={`${pathsOf(beneficiary).create}?type=school`}>
        新建学校
      </LinkButton>
    </>
  );
  return (
    <ListPage
      keepsState
      record={beneficiary}
      actions={actions}
      columns={['realName', 'auditPhase', 'sex', 'age', 'regionName', SCHOOL_COLUMN, 'code']}
      moreColumns={[
        'beneficiaryType',
        'nation',
        'grade',
        'guardianName',
        'isEnjoyTheSubsistenceAllowancePolicy',
        'isEnjoyOtherSalvation',
        'creatorUserId',
      ]}
      filters={[
        'provinceId',
        'beneficiaryType',
        'sex',
        'minAge',
        'maxAge',
        'nation',
        'schoolId',
        'isEnjoyTheSubsistenceAllowancePolicy',
        'isEnjoyOtherSalvation',
        'code',
      ]}
    />
  );
}

export function Form(): ReactNode {
  const id = useRecordId(beneficiary);
  const [search] = useSearchParams();
  const opened = useQuery({
    ...query(callsOf(beneficiary).get, { id: String(id) }, { quiet: true }),
    enabled: id !== undefined,
  });
  if (id === undefined) return <BeneficiaryForm kind={search.get('type') === 'school' ? 'School' : 'Beneficiary'} />;
  return opened.isPending ? <Loading /> : <BeneficiaryForm kind={opened.data?.beneficiaryType ?? 'Beneficiary'} />;
}

export { RecordFacts } from './profile';
