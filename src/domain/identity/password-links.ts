import { z } from 'zod';
import { appCall, noInput } from '../wire/call';
import { bulkOutcome, integerId, listOf } from '../wire/params';
import { given, newPassword, user } from './user';

export const INVITATION_DAYS = 7;
export const RECOVERY_MINUTES = 30;

const [ofUsers, ofAccount] = [appCall(user.service), appCall('Account')];
export const MAX_INVITED = 1000;
const ids = z.array(integerId).min(1).max(MAX_INVITED);
const secret = z.string({ error: '链接不完整' }).max(200, '链接不正确').describe("What follows the link's #");

const copiedLink = z.object({
  id: z.int(),
  link: z.string().nullable(),
  error: z.string().nullable(),
});
export type CopiedLink = z.output<typeof copiedLink>;

/** Invitations and 忘记密码. Both give a link that sets its user's password once, and signs nobody in. */
export const linkCalls = {
  invite: ofUsers('POST', 'Invite', z.object({ ids, way: z.enum(['Email', 'Sms']) }), bulkOutcome),
  copy: ofUsers(
    'POST',
    'CopyInvitations',
    z.object({ ids, adminPassword: given('请输入您自己的密码') }),
    listOf(copiedLink),
  ),
  cancel: ofUsers('POST', 'CancelInvitation', z.object({ id: integerId }), z.null()),
  getWays: ofAccount(
    'GET',
    'GetLinkWays',
    noInput,
    z.object({ foundation: z.string(), byEmail: z.boolean(), bySms: z.boolean() }),
  ),
  forgot: ofAccount(
    'POST',
    'ForgotPassword',
    z.object({
      account: given('请输入账号、邮箱或手机').describe('A user name, an e-mail address or a mobile number'),
    }),
    z.null(),
  ),
  read: ofAccount(
    'POST',
    'ReadPasswordLink',
    z.object({ secret }),
    z.object({
      tenantId: z.int(),
      foundation: z.string(),
      userName: z.string(),
      fullName: z.string(),
      hasTwoStep: z.boolean(),
    }),
  ),
  setPassword: ofAccount('POST', 'SetPassword', z.object({ secret, newPassword }), z.null()),
};
