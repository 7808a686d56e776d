import type { ReactNode } from 'react';
import { carSubsidy, reckonSubsidy, subsidyRate } from '@/domain/office/cars';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { SettingsEditor } from '@/ui/form/settings-panel';
import { ListPage } from '@/ui/list/list-page';
import { DialogButton, Modal } from '@/ui/modal';
import { Facts, type Section } from '@/ui/record/facts';
import { useMay } from '@/ui/viewer';
import { ProcessPanel } from './process-panel';

const TRIP: Section<typeof carSubsidy> = {
  of: carSubsidy,
  title: '行程',
  names: ['route', 'date', 'plateNo', 'projectId', 'reason', 'remark'],
};

function RateButton(): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Modal title={subsidyRate.label} onClose={close}>
      <SettingsEditor group={subsidyRate} />
    </Modal>
  );
  return useMay(carSubsidy)('Process') && <DialogButton dialog={dialog}>补贴标准</DialogButton>;
}

export const List = (): ReactNode => (
  <ListPage
    record={carSubsidy}
    actions={<RateButton />}
    columns={['route', 'auditPhase', 'date', 'mileage', 'subsidyMoney', 'creatorUserId', 'code']}
    moreColumns={['plateNo', 'tollMoney', 'reason']}
    filters={['date']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={carSubsidy} description="补贴在审批通过后按实际里程核算。">
    <Inputs {...TRIP} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => (
  <>
    <Facts {...TRIP} />
    <ProcessPanel process={reckonSubsidy} title="补贴" names={['mileage', 'rate', 'tollMoney', 'subsidyMoney']} />
  </>
);
