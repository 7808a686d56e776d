import { z } from 'zod';
import { callsOf } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { appCall } from '../wire/call';
import { user } from './user';

const { userName, surname, name, emailAddress, password } = user.fields;

/** What a colleague says about themselves when they ask for an account. It is stored as a user. */
export const registration = defineRecord({
  name: 'registration',
  label: '注册',
  service: 'Account',
  permission: user.permission,
  fields: {
    surname,
    name,
    userName,
    emailAddress,
    password: { ...password, label: '密码', required: true, hint: '至少 8 位' },
  },
  title: 'userName',
});

export const registrationCalls = {
  register: appCall('Account')(
    'POST',
    'Register',
    callsOf(registration).create.input,
    z.object({ canLogin: z.boolean() }),
  ),
  allow: appCall('TenantSettings')(
    'PUT',
    'UpdateRegistration',
    z.object({ allowsRegistration: z.boolean() }),
    z.null(),
  ),
};
