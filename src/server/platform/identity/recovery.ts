import type { TenantContext } from '../context';
import { logAboutUser } from './security-log';
import { setPassword } from './sign-in';
import { switchOffTwoStep } from './two-step';

/** The way back for the last administrator, who may have lost the password, the phone or both. */
export async function recoverAccount(context: TenantContext, userId: number, passwordHash: string): Promise<void> {
  await setPassword(context, userId, passwordHash, true);
  if (await switchOffTwoStep(context, userId)) await logAboutUser(context, 'TwoStep', userId, '在服务器上用命令重置');
}
