import { organizationUnit } from '@/domain/identity/organization-unit';
import { f } from '../records/fields';
import { ORG_NAME } from './intention';
import { project } from './project';

// What every record that is filed on a project has.

export const FILED = {
  caption: f.text('名称', { computed: true, maxLength: 500 }),
  projectId: f.ref('项目', project, { required: true }),
  organizationUnitId: f.ref('机构', organizationUnit, { computed: true }),
};

export const REMARK = { remark: f.longText('备注', { incidental: true }) };
export const BY_NAMES = { projectName: f.text('项目名称'), ...ORG_NAME };
export const BY_OFFICER = ['项目官员'] as const;
