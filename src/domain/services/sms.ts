import type { NoticeKindName } from '../notices/kinds';
import { f } from '../records/fields';
import { readWebAddress } from '../values/text';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from './settings';

export const sms = defineSettings({
  service: 'Sms',
  label: '短信（阿里云）',
  description: '设置后，通知的标题会同时发到同事的手机。需要一个审核通过的通知模板，其中只有一个变量 ${title}。',
  permission: SERVICES_PERMISSION,
  opensAccounts: true,
  fields: {
    accessKeyId: f.text('AccessKey ID', { required: true, identifier: true }),
    accessKeySecret: f.text('AccessKey Secret', { required: true, ...PASTED_SECRET }),
    signName: f.text('短信签名', { required: true }),
    templateCode: f.text('模板 CODE', { required: true, identifier: true, hint: '如 SMS_123456789' }),
    linkTemplateCode: f.text('密码链接模板 CODE', {
      identifier: true,
      hint: '用短信邀请同事、找回密码时才需要。模板里写：善录的网址/account/password#${code}',
    }),
    reach: f.choice('发送哪些通知', { Pressing: '需要对方办理的', All: '全部' }, { default: 'Pressing' }),
    endpoint: f.text('短信接口地址', { format: readWebAddress, hint: '一般不用填' }),
  },
  addresses: ['endpoint'],
  sendLabel: '给我发一条',
});

/** The notices that ask their reader to do something, and so are worth the price of a text message. */
export const PRESSING_NOTICES: readonly NoticeKindName[] = [
  'TaskAssigned',
  'Urged',
  'TaskOverdue',
  'Returned',
  'Blocked',
  'RefundDue',
  'ItemOverdue',
  'DutyDue',
  'Rectify',
  'ActivityCancelled',
];
