import { matter } from '@/domain/office/matter';
import { recordType } from '@/server/platform/context';
import { matters } from './tables';

export const matterType = recordType(matter, matters, {
  validate: ({ money }) => (money !== null && money < 0 ? [{ field: 'money', message: '申请的金额不能是负数' }] : []),
});
