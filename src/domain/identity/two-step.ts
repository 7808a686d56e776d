import { z } from 'zod';
import { appCall, noInput } from '../wire/call';
import { integerId } from '../wire/params';

const call = appCall('TwoStep');
const password = z.string({ error: '请输入您的密码' }).min(1, '请输入您的密码').max(200);
const code = z.string({ error: '请输入验证码' }).min(1, '请输入验证码').max(64);
const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()).describe('Shown this once') });

export const twoStepCalls = {
  getStatus: call(
    'GET',
    'GetStatus',
    noInput,
    z.object({ isOn: z.boolean(), isRequired: z.boolean(), recoveryCodesLeft: z.int() }),
  ),
  begin: call(
    'POST',
    'Begin',
    z.object({ password }),
    z.object({ secret: z.string(), uri: z.string(), qrCode: z.string().describe('The URI as a `data:` image') }),
  ),
  enable: call('POST', 'Enable', z.object({ code }), recoveryCodes),
  renewRecoveryCodes: call('POST', 'RenewRecoveryCodes', z.object({ password, code }), recoveryCodes),
  disable: call('POST', 'Disable', z.object({ password, code }), z.null()),
  reset: call('POST', 'Reset', z.object({ adminPassword: password, userId: integerId }), z.null()),
};
