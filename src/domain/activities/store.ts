import { z } from 'zod';
import { attachmentInfo } from '../files/attachments';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import type { Reading } from '../values/reading';
import { appCall, fileCall } from '../wire/call';
import { listOf } from '../wire/params';

function readLocation(text: string): Reading<string> {
  const [, longitude, latitude] = /^(-?\d+(?:\.\d+)?),(-?\d+(?:\.\d+)?)$/.exec(text) ?? [];
  const isOnEarth = Math.abs(Number(longitude)) <= 180 && Math.abs(Number(latitude)) <= 90;
  return isOnEarth ? { value: text } : { error: '应写成“经度,纬度”，如 120.62,31.32' };
}

export const store = defineRecord({
  name: 'store',
  label: '服务点',
  service: 'Store',
  permission: 'Pages.Store',
  tenantWide: true,
  fields: {
    name: f.text('名称', { required: true }),
    address: f.text('地址', { required: true, place: true }),
    location: f.text('坐标', { identifier: true, format: readLocation, hint: '经度,纬度。选用地点提示时自动填入' }),
    phone: f.text('电话', { maxLength: 30 }),
  },
  title: 'name',
  search: ['address'],
  filters: { name: 'contains' },
  unique: [['name']],
});

const listed = z.object({
  id: z.string(),
  name: z.string(),
  address: z.string(),
  phone: z.string().nullable(),
  longitude: z.number().nullable(),
  latitude: z.number().nullable(),
});

/** The calls that a mini-program or another client makes. */
export const clientCalls = {
  getStores: appCall('Client')('GET', 'GetStores', z.object({ keyword: z.string().optional() }), listOf(listed)),
  upload: fileCall('Client')(
    'POST',
    'Upload',
    z.object({ id: z.int().optional().describe('Older clients send 2. It changes nothing') }),
    listOf(attachmentInfo.extend({ url: z.string() })),
  ),
};
