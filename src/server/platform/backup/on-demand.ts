import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { backUpNow, UPKEEP_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import type { OnProgress, Runtime } from '../context';
import { needs, stagedRoute, type Route } from '../http/route';
import { asJob } from '../long-jobs/as-job';
import { writeJournal } from '../privacy/journal';
import { conflict, forbidden } from '../refusal';
import { StartupError } from '../settings';
import { backUpAutomatically } from './automatic';
import { reportOn } from './back-up';
import { runNow } from './runs';

const busy = new WeakSet<Runtime>();

async function backUpOnDemand(runtime: Runtime, onProgress?: OnProgress): Promise<{ summary: string }> {
  if (busy.has(runtime)) throw conflict('已经有一份备份正在进行，请等它完成');
  busy.add(runtime);
  try {
    await writeJournal(runtime);
    const { summary } = await runNow(runtime, 'Backup', async () =>
      reportOn(await backUpAutomatically(runtime, 'manual', undefined, onProgress)),
    );
    return { summary };
  } catch (error) {
    throw error instanceof StartupError ? conflict(error.message) : error;
  } finally {
    busy.delete(runtime);
  }
}

const backingUp = asJob(
  stagedRoute(backUpNow, needs(UPKEEP_PERMISSION), ({ runtime, onProgress }) => backUpOnDemand(runtime, onProgress)),
  { title: '备份', isAlways: true, outcome: () => ({ message: '已存入服务器的备份目录', link: UPKEEP_PATH }) },
);

/** Another tenant is refused before a job begins. */
export const backUpNowRoute: Route = {
  ...backingUp,
  async handle(request) {
    if (request.tenantId !== DEFAULT_TENANT_ID)
      throw forbidden('备份含有全部租户的数据，只能由运行这台服务器的基金会发起');
    return backingUp.handle(request);
  },
};
