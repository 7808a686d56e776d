import { z } from 'zod';
import { appCall, callUnder, noInput } from '@/domain/wire/call';
import { auditScope } from './engagement';
import { unitInfo } from './organization-unit';

export const tenantAvailability = { Available: '可用', InActive: '已停用', NotFound: '不存在' } as const;

export const secondStep = z
  .string()
  .max(64)
  .optional()
  .describe("With two-step sign-in: the authenticator's code, or a recovery code");

const credentials = z.object({
  userNameOrEmailAddress: z.string({ error: '请输入账号' }).min(1, '请输入账号').max(200),
  password: z.string({ error: '请输入密码' }).min(1, '请输入密码').max(200),
  twoFactorVerificationCode: secondStep,
});
export const issuedToken = z.object({ accessToken: z.string(), expireInSeconds: z.int(), userId: z.int() });
export type IssuedToken = z.output<typeof issuedToken>;

const loginInformation = z.object({
  application: z.object({ name: z.string(), version: z.string(), isDemo: z.boolean(), hasIdentityServer: z.boolean() }),
  user: z
    .object({
      id: z.int(),
      name: z.string(),
      surname: z.string(),
      fullName: z.string(),
      userName: z.string(),
      emailAddress: z.string().nullable(),
      language: z.string().nullable(),
      mustChangePassword: z.boolean(),
      hasGivenPassword: z.boolean().describe('An administrator set it, and the user has yet to choose their own'),
      mustSetUpTwoStep: z.boolean(),
    })
    .nullable(),
  tenant: z
    .object({ id: z.int(), tenancyName: z.string(), name: z.string(), allowsRegistration: z.boolean() })
    .nullable(),
  organizationUnit: unitInfo.nullable(),
  organizationUnits: z.array(unitInfo),
  roles: z.array(z.string()),
  permissions: z.array(z.string()),
  auditor: auditScope.optional().describe('Only for an auditor'),
});
export type LoginInformation = z.output<typeof loginInformation>;

const account = appCall('Account');
const session = appCall('Session');

export const sessionCalls = {
  authenticate: callUnder('/api/TokenAuth')('POST', 'Authenticate', credentials, issuedToken),
  login: account('POST', 'Login', credentials, issuedToken),
  logout: account('POST', 'Logout', noInput, z.null()),
  isTenantAvailable: account(
    'POST',
    'IsTenantAvailable',
    z.object({ tenancyName: z.string({ error: '请输入租户标识' }) }),
    z.object({ state: z.int().describe('1 Available, 2 InActive, 3 NotFound'), tenantId: z.int().nullable() }),
  ),
  getCurrentLoginInformations: session('GET', 'GetCurrentLoginInformations', noInput, loginInformation),
  check: session('GET', 'Check', noInput, z.null()),
  renameFoundation: appCall('TenantSettings')(
    'PUT',
    'UpdateName',
    z.object({ name: z.string({ error: '请输入基金会名称' }).trim().min(1, '请输入基金会名称').max(100) }),
    z.null(),
  ),
};

export const DEFAULT_FOUNDATION_NAME = '我的基金会';
export const SYSTEM_PERMISSION = 'Pages.TenantSettings';
