import { applicantCalls, callApplication } from '@/domain/calls/application';
import { reviewCalls } from '@/domain/calls/experts';
import { openCall } from '@/domain/calls/open-call';
import { discussionCalls } from '@/domain/discussion/calls';
import type { Call } from '@/domain/wire/call';
import { listedWork } from '@/server/platform/desk/listed-work';
import type { Area } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { dropAward } from '@/server/projects/intentions';
import { callApplicationType } from './applications';
import { applyingRoutes } from './applying';
import { openCallType } from './calls';
import { commandRoutes } from './commands';
import { callDecisionType } from './decisions';
import { expertRoutes, expertType, reviewType } from './experts';
import { noticeRoute } from './notice';
import { rankingRoutes } from './ranking';
import { scoringRoutes } from './scoring';
import { screeningRoutes } from './screening';
import { tendCalls } from './upkeep';
import { dropAwardOf } from './winners';

dropAward.fill(dropAwardOf);

const { getOwn, save, submit, withdraw } = applicantCalls;
const { getAll, send, markRead, lookupPeople } = discussionCalls;

/** What the link of an applicant or an expert opens, besides what an applicant's form needs. */
export const OPEN_TO_GUESTS: Call[] = [
  getOwn,
  save,
  submit,
  withdraw,
  getAll,
  send,
  markRead,
  lookupPeople,
  discussionCalls.withdraw,
  ...Object.values(reviewCalls),
];

export const calls: Area = {
  recordTypes: [openCallType, callApplicationType, expertType, reviewType, callDecisionType],
  desk: [
    listedWork(callApplicationType, {
      kind: 'CallScreening',
      title: '征集申请等待初审',
      urgency: 'Routine',
      filters: ({ caller }) => may(caller, 'RunCall', openCall) && { status: 'Submitted', isLive: true },
    }),
    listedWork(callApplicationType, {
      kind: 'CallPapers',
      title: '征集申请需要补材料',
      urgency: 'Awaited',
      filters: ({ caller }) =>
        !caller.isStaff && may(caller, 'Edit', callApplication) && { status: 'Incomplete', isLive: true },
    }),
    listedWork(openCallType, {
      kind: 'CallsInHand',
      title: '征集已截止，还没有结果',
      urgency: 'Routine',
      filters: ({ caller }) => may(caller, 'RunCall', openCall) && { isInHand: true },
    }),
  ],
  routes: [
    noticeRoute,
    ...commandRoutes,
    ...applyingRoutes,
    ...screeningRoutes,
    ...expertRoutes,
    ...scoringRoutes,
    ...rankingRoutes,
  ],
  jobs: [tendCalls],
};
