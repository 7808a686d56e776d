import { IMPORT_RESULT_PATH, LONG_JOBS_PATH } from '@/domain/long-jobs/long-job';
import { feature } from '@/ui/define-feature';

export const longJobs = feature(
  {},
  {},
  {
    screens: [
      { path: LONG_JOBS_PATH, title: '后台任务', load: async () => (await import('./jobs')).JobsPage },
      {
        path: IMPORT_RESULT_PATH,
        title: '导入结果',
        load: async () => (await import('./import-result')).ImportResultOfJob,
      },
    ],
  },
);
