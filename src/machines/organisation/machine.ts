import { setup } from 'xstate';
import { unitStatuses, type UnitStatus } from '@/domain/identity/organization-unit';
import { defineLifecycle } from '../lifecycle';

export type OrganisationEvent = 'Apply' | 'Refuse' | 'Admit' | 'Suspend' | 'Resume';

/** A partner. Its application's approval sends the first three events; one that staff enter starts as `Active`. */
export const organisationMachine = setup({ types: { events: {} as { type: OrganisationEvent } } }).createMachine({
  id: 'organisation',
  initial: 'Applying',
  states: {
    Applying: { on: { Apply: 'Applying', Refuse: 'Refused', Admit: 'Active' } },
    Refused: { on: { Apply: 'Applying' } },
    Active: { on: { Suspend: 'Suspended', Resume: 'Active' } },
    Suspended: { on: { Suspend: 'Suspended', Resume: 'Active' } },
  },
});

export const organisationLife = defineLifecycle({
  machine: organisationMachine,
  field: 'status',
  states: unitStatuses,
  verbs: { Apply: '申请加入', Refuse: '拒绝', Admit: '加入', Suspend: '暂停合作', Resume: '恢复合作' },
});

export const isAdmitted = (unit: { status: UnitStatus }): boolean => organisationLife.can(unit, 'Suspend');
