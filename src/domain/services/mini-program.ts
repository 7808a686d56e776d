import { z } from 'zod';
import { f } from '../records/fields';
import { readWebAddress } from '../values/text';
import { appCall, download } from '../wire/call';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from './settings';

export const miniProgram = defineSettings({
  service: 'WechatMiniProgram',
  label: '微信小程序',
  description: '基金会有自己的小程序时才需要。设置后，同事可以在小程序里用微信登录，活动可以生成签到用的小程序码。',
  permission: SERVICES_PERMISSION,
  fields: {
    appId: f.text('小程序 AppID', { required: true, identifier: true }),
    appSecret: f.text('小程序密钥', { required: true, ...PASTED_SECRET }),
    page: f.text('扫码打开的页面', { identifier: true, hint: '如 pages/check-in/index。不填则打开首页' }),
    apiBase: f.text('小程序接口地址', { format: readWebAddress, hint: '一般不用填；经代理访问微信时才需要' }),
  },
  addresses: ['apiBase'],
});

const scene = z
  .string()
  .regex(/^[\w!#$&'()*+,/:;=?@.~-]{1,32}$/, 'scene 最多 32 个字符，只能有英文字母、数字和常用的英文符号');

export const getMiniProgramCode = appCall('Client')(
  'GET',
  'GetUnLimitQr',
  z.object({ scene, page: z.string().max(200).optional() }),
  download,
);
