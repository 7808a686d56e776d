import { callPages } from '@/domain/calls/pages';
import { CALL_APPLY_PATH, CALL_PATH, EXPERT_PATH } from '@/domain/identity/sign-in';
import { feature } from '@/ui/define-feature';

export const calls = feature(
  callPages,
  {
    call: () => import('./calls'),
    application: () => import('./applications'),
    decision: () => import('./decisions'),
  },
  {
    publicScreens: [
      { path: CALL_PATH, title: '公开征集', load: async () => (await import('./notice')).NoticePage },
      { path: CALL_APPLY_PATH, title: '我的申请', load: async () => (await import('./applicant')).ApplicantPage },
      { path: EXPERT_PATH, title: '专家评审', load: async () => (await import('./expert')).ExpertPage },
    ],
  },
);
