import { z } from 'zod';
import { f } from '../records/fields';
import { readWebAddress } from '../values/text';
import { appCall } from '../wire/call';
import { listOf } from '../wire/params';
import { defineSettings, PASTED_SECRET, SERVICES_PERMISSION } from './settings';

export const baiduMap = defineSettings({
  service: 'BaiduMap',
  label: '百度地图',
  description: '设置后，填写活动地点和服务点地址时会给出地点提示。请在百度地图开放平台创建“服务端”类型的应用。',
  permission: SERVICES_PERMISSION,
  fields: {
    key: f.text('应用 AK', { required: true, ...PASTED_SECRET }),
    region: { ...f.text('城市', { required: true, hint: '只提示这个城市里的地点' }), default: '苏州' },
    apiBase: f.text('地图接口地址', { format: readWebAddress, hint: '一般不用填' }),
  },
  addresses: ['apiBase'],
});

const place = z.object({
  name: z.string(),
  address: z.string(),
  location: z.string().nullable().describe('`longitude,latitude` in GCJ-02'),
});
export type Place = z.output<typeof place>;

export const getPlaceSuggestion = appCall('Client')(
  'GET',
  'GetPlaceSuggestion',
  z.object({ query: z.string({ error: '请先输入地点的名称' }).trim().min(1, '请先输入地点的名称').max(45) }),
  listOf(place),
);
