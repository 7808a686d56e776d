import { f } from '../records/fields';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION, type SettingsGroup } from '../services/settings';
import type { Reading } from '../values/reading';
import { readWebAddress } from '../values/text';

export const vendors = { Wecom: '企业微信', Dingtalk: '钉钉', Feishu: '飞书' } as const;
export type Vendor = keyof typeof vendors;

/** What the vendor's free plan allows in a month, to all of a foundation's apps together. */
export const FREE_QUOTAS: Record<Vendor, Partial<Record<'Calls' | 'Posts', number>>> = {
  Wecom: {},
  Dingtalk: { Calls: 5000, Posts: 3000 },
  Feishu: { Calls: 10_000 },
};

const matching =
  (pattern: RegExp, error: string) =>
  (text: string): Reading<string> =>
    pattern.test(text) ? { value: text } : { error };

const NAMED = { required: true, identifier: true } as const;
const SECRET = { required: true, ...PASTED_SECRET } as const;
const AGENT = f.text('AgentId', { ...NAMED, format: matching(/^\d{1,15}$/, '应是一串数字') });
const ADDRESSES = {
  apiBase: f.text('接口地址', { format: readWebAddress, hint: '一般不用填；经代理访问时才需要' }),
  signInBase: f.text('登录地址', { format: readWebAddress, hint: '一般不用填' }),
};

const appOf = (vendor: Vendor) =>
  ({
    service: `${vendor}App`,
    label: `${vendors[vendor]}应用`,
    description: `设置后，审批任务会发到同事的${vendors[vendor]}，点开就已登录。`,
    permission: SERVICES_PERMISSION,
    opensAccounts: true,
    addresses: ['apiBase', 'signInBase'],
    sendLabel: '给我发一条',
  }) as const;

export const chatApps = {
  Wecom: defineSettings({
    ...appOf('Wecom'),
    fields: {
      appId: f.text('企业 ID', NAMED),
      agentId: AGENT,
      secret: f.text('Secret', SECRET),
      verificationName: f.text('校验文件的名字', {
        format: matching(/^WW_verify_\w{1,64}\.txt$/, '应像 WW_verify_xxxx.txt 这样'),
        hint: '设置可信域名时下载的文件',
      }),
      verificationText: f.text('校验文件的内容', { format: matching(/^\w{1,128}$/, '应是一串字母和数字') }),
      ...ADDRESSES,
    },
  }),
  Dingtalk: defineSettings({
    ...appOf('Dingtalk'),
    fields: {
      appId: f.text('Client ID', NAMED),
      secret: f.text('Client Secret', SECRET),
      agentId: AGENT,
      corpId: f.text('CorpId', { ...NAMED, format: matching(/^ding\w{1,64}$/, '应是以 ding 开头的一串字母和数字') }),
      ...ADDRESSES,
    },
  }),
  Feishu: defineSettings({
    ...appOf('Feishu'),
    fields: { appId: f.text('App ID', NAMED), secret: f.text('App Secret', SECRET), ...ADDRESSES },
  }),
} satisfies Record<Vendor, SettingsGroup>;

/** What a group can be told of an approval, by the name of its setting. */
export const groupEvents = {
  onSubmitted: '提交审批',
  onApproved: '已通过',
  onRefused: '被退回或拒绝',
  onBlocked: '缺少审批人',
  onOverdue: '审批超时',
} as const;
export type GroupEvent = keyof typeof groupEvents;

/** Beijing time. */
export const GROUP_DIGEST_TIME = '09:00';

export const groupRobot = defineSettings({
  service: 'GroupRobot',
  label: '群机器人',
  description:
    '把审批的动静发到一个群里，不需要对外的网址。消息里只有单据类型、编号和同事的姓名，没有金额、受益人和捐赠人。',
  permission: SERVICES_PERMISSION,
  fields: {
    vendor: f.choice('群在哪里', vendors, { required: true }),
    webhook: f.text('Webhook 地址', { ...SECRET, maxLength: 500, format: readWebAddress }),
    signSecret: f.text('加签密钥', { ...PASTED_SECRET, hint: '钉钉选了“加签”、飞书选了“签名校验”时填写' }),
    hasDigest: f.boolean(`每天 ${GROUP_DIGEST_TIME} 发待办摘要`, { default: true }),
    onSubmitted: f.boolean('有人提交审批时'),
    onApproved: f.boolean('审批通过时'),
    onRefused: f.boolean('退回或拒绝时'),
    onBlocked: f.boolean('缺少审批人时'),
    onOverdue: f.boolean('超过审批时限时'),
  },
});
