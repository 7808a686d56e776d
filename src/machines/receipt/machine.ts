import { setup } from 'xstate';
import { receiptStatuses } from '@/domain/finance/enums';
import { defineLifecycle } from '../lifecycle';

/** `receiptStatus` is a field of the gift's form, so each event is named by the value that asks for it. */
export const RECEIPT_EVENTS = { Issued: 'Issue', Waived: 'Waive', Voided: 'Void', NotIssued: 'Reset' } as const;

const whileADraft = { guard: 'isUnapproved', description: 'gift not yet approved' } as const;

/** A gift's receipt. Once an approved gift has one, the only way on is to void it. */
export const receiptMachine = setup({
  types: {
    context: {} as { isApproved: boolean },
    events: {} as { type: (typeof RECEIPT_EVENTS)[keyof typeof RECEIPT_EVENTS] },
  },
  guards: { isUnapproved: ({ context }) => !context.isApproved },
}).createMachine({
  id: 'receipt',
  context: { isApproved: false },
  initial: 'NotIssued',
  states: {
    NotIssued: { on: { Issue: 'Issued', Waive: 'Waived', Void: 'Voided' } },
    Waived: { on: { Issue: 'Issued', Reset: 'NotIssued', Void: 'Voided' } },
    Issued: {
      on: {
        Void: 'Voided',
        Waive: { ...whileADraft, target: 'Waived' },
        Reset: { ...whileADraft, target: 'NotIssued' },
      },
    },
    Voided: { on: { Issue: 'Issued', Waive: 'Waived', Reset: 'NotIssued' } },
  },
});

export const receiptLife = defineLifecycle({
  machine: receiptMachine,
  field: 'receiptStatus',
  states: receiptStatuses,
  verbs: { Issue: '登记票据', Waive: '放弃票据', Void: '作废票据', Reset: '改回未开' },
});
