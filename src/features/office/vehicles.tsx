import type { ReactNode } from 'react';
import { assignCar, vehicleUsage } from '@/domain/office/cars';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { ProcessPanel } from './process-panel';

const TRIP: Section<typeof vehicleUsage> = {
  of: vehicleUsage,
  title: '用车安排',
  names: ['destination', 'startTime', 'endTime', 'passengers', 'projectId', 'reason', 'remark'],
};

export const List = (): ReactNode => (
  <ListPage
    record={vehicleUsage}
    columns={['destination', 'auditPhase', 'startTime', 'endTime', 'plateNo', 'creatorUserId', 'code']}
    moreColumns={['driver', 'passengers', 'reason']}
    filters={['startTime', 'plateNo']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={vehicleUsage} description="车辆和司机在审批通过后安排。">
    <Inputs {...TRIP} />
  </FormPage>
);

export const RecordFacts = (): ReactNode => (
  <>
    <Facts {...TRIP} />
    <ProcessPanel process={assignCar} title="车辆" names={['plateNo', 'driver', 'startMileage', 'endMileage']} />
  </>
);
