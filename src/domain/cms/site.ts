import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { readLink, readWebAddress } from '@/domain/values/text';
import { displayOrder, SLUG } from './category';

export const anchor = defineRecord({
  name: 'cmsAnchor',
  label: '锚点',
  service: 'CmsAnchor',
  permission: 'Pages.Anchor',
  tenantWide: true,
  pickable: true,
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 50, hint: '网站上的位置，如“首页顶部”' }),
    name: f.text('标识', { ...SLUG, hint: '网站用它取这个位置的轮播图，如 home' }),
  },
  title: 'displayName',
  filters: { name: 'contains', displayName: 'contains' },
  search: ['name'],
  unique: [['name']],
});

export const swiper = defineRecord({
  name: 'swiper',
  label: '轮播图',
  service: 'Swiper',
  permission: 'Pages.Swiper',
  tenantWide: true,
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 100 }),
    cmsAnchorId: f.ref('锚点', anchor, { required: true }),
    image: f.image('图片', { required: true }),
    link: f.text('链接', { format: readLink, maxLength: 500, hint: '点击图片后打开的网址' }),
    displayOrder,
  },
  title: 'displayName',
  filters: { displayName: 'contains', cmsAnchorId: 'equals' },
  customFilters: { anchorName: f.text('锚点标识') },
  sorting: 'displayOrder asc',
});

export const friendLink = defineRecord({
  name: 'friendLink',
  label: '友情链接',
  service: 'CmsFriendLink',
  permission: 'Pages.FriendLink',
  tenantWide: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100 }),
    link: f.text('网址', { required: true, format: readWebAddress, maxLength: 500 }),
    logo: f.image('标志'),
    displayOrder,
  },
  title: 'name',
  filters: { name: 'contains', link: 'contains', displayOrder: 'equals' },
  sorting: 'displayOrder asc',
});
