import { z } from 'zod';
import { callUnder, noInput } from '../wire/call';
import { issuedToken, secondStep } from './session';

export const IDENTITY_SERVER = 'OpenIdConnect';
export const MINI_PROGRAM = 'WeChatApplet';

const call = callUnder('/api/TokenAuth');
const secret = z.string().min(1).max(20_000);

export const externalSignInCalls = {
  getProviders: call(
    'GET',
    'GetExternalAuthenticationProviders',
    noInput,
    z.array(z.object({ name: z.string(), clientId: z.string(), authority: z.string().nullable() })),
  ),
  authenticate: call(
    'POST',
    'ExternalAuthenticate',
    z.object({
      authProvider: z.enum([IDENTITY_SERVER, MINI_PROGRAM]),
      providerAccessCode: secret.describe("The identity server's ID token, or the code from `wx.login`"),
      providerAccessToken: secret.optional().describe('Opens its user info, for claims that the ID token lacks'),
    }),
    issuedToken,
  ),
  authenticateApplet: call(
    'POST',
    'WeChatAppletAuthenticate',
    z.object({
      code: z.string().min(1).max(200).describe('From `wx.login`'),
      userNameOrEmailAddress: z.string().max(200).optional().describe('With the password, the first time'),
      password: z.string().max(200).optional(),
      twoFactorVerificationCode: secondStep,
    }),
    issuedToken,
  ),
};
