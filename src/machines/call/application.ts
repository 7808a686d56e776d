import { setup } from 'xstate';
import { applicationStatuses, screeningVerbs, type Verdict } from '@/domain/calls/application';
import { defineLifecycle } from '../lifecycle';

export type ApplicationEvent = 'Save' | 'Submit' | 'Withdraw' | Verdict | 'Award' | 'Decline' | 'Drop';

/** An application to a call, which decides when each side may act. A correction is screened again. */
export const applicationMachine = setup({ types: { events: {} as { type: ApplicationEvent } } }).createMachine({
  id: 'callApplication',
  initial: 'Draft',
  states: {
    Draft: { on: { Save: 'Draft', Submit: 'Submitted' } },
    Submitted: {
      on: {
        Submit: 'Submitted',
        Withdraw: 'Withdrawn',
        AskForPapers: 'Incomplete',
        Accept: 'Eligible',
        Refuse: 'Ineligible',
      },
    },
    Incomplete: { on: { Submit: 'Submitted', Withdraw: 'Withdrawn', Accept: 'Eligible', Refuse: 'Ineligible' } },
    Eligible: {
      on: { Submit: 'Submitted', Withdraw: 'Withdrawn', Refuse: 'Ineligible', Award: 'Awarded', Decline: 'Declined' },
    },
    Ineligible: { on: { Submit: 'Submitted', Accept: 'Eligible' } },
    Withdrawn: { on: { Submit: 'Submitted' } },
    Declined: { on: { Award: 'Awarded' } },
    Awarded: { on: { Drop: 'Dropped' } },
    Dropped: { type: 'final' },
  },
});

export const applicationLife = defineLifecycle({
  machine: applicationMachine,
  field: 'status',
  states: applicationStatuses,
  verbs: {
    Save: '保存草稿',
    Submit: '提交申请',
    Withdraw: '撤回申请',
    ...screeningVerbs,
    Award: '给予资助',
    Decline: '不予资助',
    Drop: '取消资助',
  },
});
