import { z } from 'zod';
import { callsOf } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, noInput } from '../wire/call';
import { listOf, uuid } from '../wire/params';

export const projectSeries = defineRecord({
  name: 'projectSeries',
  label: '项目系列',
  service: 'ProjectSeries',
  permission: 'Pages.ProjectSeries',
  tenantWide: true,
  pickable: true,
  fields: {
    title: f.text('名称', { required: true, maxLength: 100 }),
    parentId: f.ref('上级系列', 'projectSeries', { hint: '最多两级' }),
    displayOrder: f.integer('排序', { default: 0, hint: '小的排在前面' }),
    isPublicShow: f.boolean('在网站公开'),
    coverImage: f.image('封面'),
    description: f.richText('简介'),
  },
  title: 'title',
  filters: { title: 'contains', isPublicShow: 'equals', parentId: 'equals' },
  sorting: 'displayOrder asc',
});

const call = appCall(projectSeries.service);
const list = listOf(callsOf(projectSeries).get.output);

export const seriesCalls = {
  getList: call('GET', 'GetProjectSeriesList', noInput, list),
  getParents: call('GET', 'GetParentProjectSeriesList', noInput, list),
  getChildren: call('GET', 'GetSubProjectSeriesList', z.object({ parentId: uuid }), list),
};
