import { z } from 'zod';
import { fieldChange, type FieldChange } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { BY_NAMES, FILED, REMARK } from './filing';
import { project } from './project';
import './proposal';

/** It names a copy of the project's proposal. The project stays as it is until this is approved. */
export const projectChange = defineRecord({
  name: 'projectChange',
  label: '项目变更申请',
  service: 'ExternalProjectChangeApply',
  permission: 'Pages.ProjectChangeApply',
  addressedTo: 'organizationUnitId',
  fields: {
    displayName: f.text('标题', { required: true }),
    sourceProjectId: f.ref('项目', project, { required: true }),
    organizationUnitId: FILED.organizationUnitId,
    targetExternalProjectId: f.ref('新版本', 'externalProposal', { internal: true }),
    targetInternalProjectId: f.ref('新版本', 'internalProposal', { internal: true }),
    changeDate: f.date('变更日期', { required: true, default: 'today' }),
    reason: f.longText('原因', { required: true }),
    changeTypes: f.text('变更类型', { computed: true }),
    /** Kept on the application, so that what the reviewers saw is what they signed. */
    diff: f.structured('前后对比', z.array(fieldChange), {
      computed: true,
      describe: (changes) =>
        (changes as FieldChange[])
          .map(({ label, from, to }) => `${label}：${from || '（空）'} → ${to || '（空）'}`)
          .join('\n'),
    }),
    ...REMARK,
  },
  title: 'displayName',
  filters: {
    displayName: 'contains',
    sourceProjectId: 'equals',
    changeTypes: 'contains',
    changeDate: { from: 'startDate', to: 'endDate' },
  },
  customFilters: BY_NAMES,
  approval: {
    matterType: 'ExternalProjectAdjustment',
    codePrefix: 'BG',
    drafts: 'author',
    defaultFlow: ['项目官员', '秘书长'],
    summary: ['sourceProjectId', 'changeTypes'],
  },
});
