import { organizationUnit } from '@/domain/identity/organization-unit';
import { project } from '@/domain/projects/project';
import { byId, callsOf } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';

/** The foundation's own note about a partner, which the partner never sees. */
export const orgComment = defineRecord({
  name: 'orgComment',
  label: '机构评价',
  service: 'OrgComment',
  permission: 'Pages.OrgComment',
  tenantWide: true,
  fields: {
    organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
    projectId: f.ref('项目', project),
    score: f.integer('评分', { min: 1 }),
    content: f.longText('评价', { required: true, maxLength: 2000 }),
    isHidden: f.boolean('已隐藏', { computed: true }),
  },
  title: 'content',
  filters: { organizationUnitId: 'equals', isHidden: 'equals' },
});

export const TOP_SCORE = 5;

const call = appCall(orgComment.service);
const dto = callsOf(orgComment).get.output;

export const commentCalls = {
  hide: call('POST', 'HideComment', byId(orgComment), dto),
  show: call('POST', 'ShowComment', byId(orgComment), dto),
};
