import { f } from '../records/fields';
import { UPKEEP_PERMISSION } from '../upkeep/upkeep';
import { foldWidth, type Reading } from '../values/reading';
import { readEmail } from '../values/text';
import { defineSettings } from './settings';

const MOST_ADDRESSES = 10;

export const addressesIn = (text: string): string[] => [
  ...new Set(
    foldWidth(text)
      .split(/[\s,;、]+/)
      .filter(Boolean),
  ),
];

function readAddresses(text: string): Reading<string> {
  const addresses = addressesIn(text);
  const wrong = addresses.find((address) => readEmail(address).error !== undefined);
  if (wrong) return { error: `里的“${wrong}”不是邮箱地址` };
  return addresses.length > MOST_ADDRESSES ? { error: `最多 ${MOST_ADDRESSES} 个` } : { value: addresses.join('、') };
}

export const checkpointMail = defineSettings({
  service: 'CheckpointMail',
  label: '存证的收件人',
  description: '每份存证都会发到这些邮箱。请选不管理服务器的人，比如监事和审计师，他们不需要账号。须先设置邮件服务。',
  permission: UPKEEP_PERMISSION,
  fields: {
    addresses: f.text('邮箱', {
      required: true,
      maxLength: 600,
      format: readAddresses,
      hint: '多个邮箱用顿号或逗号隔开',
    }),
  },
});
