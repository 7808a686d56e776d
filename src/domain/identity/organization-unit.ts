import { z } from 'zod';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { enumOf } from '@/domain/wire/params';

export const organizationTypes = { Foundation: '基金会', Partner: '伙伴机构' } as const;
export type OrganizationType = keyof typeof organizationTypes;

export const organizationUnit = defineRecord({
  name: 'organizationUnit',
  label: '机构',
  service: 'OrganizationUnit',
  permission: 'Pages.OrganizationUnits',
  tenantWide: true,
  fields: {
    displayName: f.text('名称', { required: true }),
    organizationType: f.choice('类型', organizationTypes, { required: true }),
    logoImageUrl: f.text('标志', { maxLength: 500 }),
  },
  title: 'displayName',
});

export const unitInfo = z.object({
  id: z.int(),
  displayName: z.string(),
  logoImageUrl: z.string().nullable(),
  organizationType: enumOf(organizationTypes),
});
export type UnitInfo = z.output<typeof unitInfo>;
