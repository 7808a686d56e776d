import { f } from '@/domain/records/fields';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from '@/domain/services/settings';
import { readWebAddress } from '@/domain/values/text';

export const officialAccount = defineSettings({
  service: 'WechatOfficialAccount',
  label: '微信公众号',
  description: '设置后，网站编辑可以把公众号已发表的文章同步为草稿。请先在公众平台把本服务器的 IP 加入白名单。',
  permission: SERVICES_PERMISSION,
  fields: {
    appId: f.text('AppID', { required: true, identifier: true }),
    appSecret: f.text('AppSecret', { required: true, ...PASTED_SECRET }),
    apiBase: f.text('接口地址', { format: readWebAddress, hint: '一般不用填；经代理访问微信时才需要' }),
  },
  addresses: ['apiBase'],
});
