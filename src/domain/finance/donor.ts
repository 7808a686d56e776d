import { z } from 'zod';
import { callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { erasureByName, erasureReply } from '@/domain/records/erasure';
import { f } from '@/domain/records/fields';
import { readCreditCode } from '@/domain/values/credit-code';
import { readEmail, readMobile } from '@/domain/values/text';
import { appCall } from '@/domain/wire/call';
import { uuid } from '@/domain/wire/params';
import { donatorTypes } from './enums';

const FROM_GIFTS = { computed: true, virtual: true, unsigned: true } as const;

/** An approved donation finds its donor by name, or makes one. */
export const donor = defineRecord({
  name: 'donor',
  label: '捐赠人',
  service: 'Donor',
  permission: 'Pages.Donor',
  tenantWide: true,
  pickable: true,
  exportable: true,
  fields: {
    name: f.text('名称', { required: true }),
    type: f.choice('类型', donatorTypes),
    creditCode: f.text('统一社会信用代码', { identifier: true, maxLength: 18, format: readCreditCode }),
    phone: f.text('手机', { sensitive: true, identifier: true, format: readMobile }),
    email: f.text('邮箱', { sensitive: true, format: readEmail, hint: '票据和对账单发到这里' }),
    contact: f.text('联系方式', { sensitive: true }),
    /** Made from a platform's gift, and known by its phone or address. A gift that has only the name is a namesake's. */
    isKnownByContact: f.boolean('按联系方式识别', { computed: true, internal: true, unsigned: true }),
    isRelatedParty: f.boolean('关联方'),
    isAnonymous: f.boolean('不公开姓名'),
    otherNames: f.longText('其他名称', { hint: '每行一个。以这些名称到账的捐赠也记在这里' }),
    remark: f.longText('备注'),
    giftCount: f.integer('捐赠次数', FROM_GIFTS),
    totalMoney: f.money('累计捐赠', FROM_GIFTS),
    lastDate: f.date('最近捐赠', FROM_GIFTS),
  },
  title: 'name',
  search: ['otherNames', 'creditCode'],
  filters: { name: 'contains', type: 'equals', isRelatedParty: 'equals', phone: 'equals' },
  sorting: 'name asc',
  unique: [['creditCode']],
});

export const MAX_MERGED = 100;

/** Moves the gifts of `sourceIds` to `id`, which keeps their names, and deletes them. */
export const mergeDonors = appCall(donor.service)(
  'POST',
  'Merge',
  z.object({
    id: uuid,
    sourceIds: z.array(uuid).min(1, '请选择要并入的捐赠人').max(MAX_MERGED, `一次最多合并 ${MAX_MERGED} 个`),
  }),
  callsOf(donor).get.output,
);

export const eraseDonor = appCall(donor.service)('POST', 'Erase', erasureByName, erasureReply);
