import { applicationStatuses } from '@/domain/calls/application';
import { reviewStatuses } from '@/domain/calls/experts';
import { noticeStages } from '@/domain/calls/notice';
import { callStatuses } from '@/domain/calls/open-call';
import { statusColumn } from '@/ui/list/status-column';

export const CALL_STATUS = statusColumn(callStatuses, {
  Open: 'blue',
  Screening: 'orange',
  Scoring: 'purple',
  Decided: 'green',
});

export const NOTICE_STAGE = statusColumn(noticeStages, { Accepting: 'blue', Reviewing: 'purple', Decided: 'green' });

export const APPLICATION_STATUS = statusColumn(applicationStatuses, {
  Submitted: 'blue',
  Incomplete: 'orange',
  Eligible: 'purple',
  Ineligible: 'red',
  Awarded: 'green',
});

export const REVIEW_STATUS = statusColumn(reviewStatuses, { Assigned: 'orange', Scored: 'green' });
