import { eq } from 'drizzle-orm';
import { registration, registrationCalls } from '@/domain/identity/registration';
import { SYSTEM_PERMISSION } from '@/domain/identity/session';
import { user } from '@/domain/identity/user';
import { pathsOf } from '@/domain/pages/page';
import { missingFields } from '@/domain/records/read-field';
import { foldWidth } from '@/domain/values/reading';
import { announce } from '../http/live-events';
import { needs, openRoute, route, type Route } from '../http/route';
import { handOff } from '../notices/hand-off';
import { forbidden, invalid, Refusal } from '../refusal';
import { tenants } from '../schema/identity';
import { homeUnitId, inTenant } from '../tenancy/tenants';
import { insertUser, refuseIfNameIsTaken } from './new-user';
import { hashPassword } from './passwords';
import { logAboutUser } from './security-log';
import { countAttempt } from './throttle';

const closed = (): Refusal => forbidden('这家基金会没有开放注册，请联系管理员开通账号');

export const registrationRoutes: Route[] = [
  route(registrationCalls.allow, needs(SYSTEM_PERMISSION), async (context, { allowsRegistration }) => {
    await context.tx.update(tenants).set({ allowsRegistration }).where(eq(tenants.id, context.tenantId));
    await announce(context, { change: { event: 'dataUpdated', service: 'TenantSettings' } });
    return null;
  }),

  // A member of the foundation can see its staff, so the account waits for an administrator to switch it on.
  openRoute(registrationCalls.register, async ({ runtime, tenantId, input, http }) => {
    const [own] = await inTenant(runtime, tenantId, ({ tx }) => tx.select().from(tenants));
    if (!own?.isActive || !own.allowsRegistration) throw closed();
    const errors = missingFields(
      registration,
      { surname: null, name: null, userName: null, password: null, ...input },
      'final',
    );
    if (errors.length > 0) throw invalid(errors);
    await countAttempt(runtime, { key: `register:${tenantId}:${http.request.ip}`, attempts: 20, minutes: 60 });
    const passwordHash = await hashPassword(String(input.password));
    await inTenant(runtime, tenantId, async (context) => {
      const person = {
        surname: String(input.surname),
        name: String(input.name),
        userName: foldWidth(String(input.userName)),
        emailAddress: input.emailAddress ?? null,
      };
      await refuseIfNameIsTaken(context, person);
      const id = await insertUser(context, { ...person, isActive: false }, { passwordHash }, await homeUnitId(context));
      await logAboutUser(context, 'User', id, '自行注册，等待启用', http.request.ip);
      await announce(context, { change: { event: 'dataCreated', service: 'User' } });
      await handOff(context, 'StepWaiting', {
        record: user,
        row: { id },
        to: { whoMay: 'Edit' },
        // A stranger's words do not go out in the foundation's mail.
        values: { title: '自行注册的账号', step: '启用' },
        link: `${pathsOf(user).list}?isActive=false`,
        queue: { filter: { isActive: 'false' } },
      });
    });
    return { canLogin: false };
  }),
];
