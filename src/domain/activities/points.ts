import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { integerId, uuid } from '../wire/params';
import { personFields, signUp } from './sign-up';

export const pointLog = defineRecord({
  name: 'pointLog',
  label: '积分记录',
  service: 'UserPointLog',
  permission: 'Pages.UserPointLog',
  tenantWide: true,
  exportable: true,
  fields: {
    reason: f.text('原因', { required: true, maxLength: 250 }),
    points: f.integer('分值', { required: true, min: -100_000, max: 100_000, hint: '兑换或扣减请填负数' }),
    ...personFields,
    signUpId: f.ref('来自报名', signUp, { computed: true, internal: true }),
  },
  title: 'reason',
  search: ['name'],
  filters: { userId: 'equals', volunteerId: 'equals' },
  unique: [['signUpId']],
});

export const getPointBalance = appCall(pointLog.service)(
  'GET',
  'GetBalance',
  z.object({ userId: integerId.optional(), volunteerId: uuid.optional() }),
  z.int(),
);
