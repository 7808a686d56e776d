import { z } from 'zod';
import { routeStep } from '@/domain/approval/calls';
import { byId, callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { appCall } from '@/domain/wire/call';
import { enumOf, integerId, listOf } from '@/domain/wire/params';
import { flowNode, nodePreset, subjectList } from '@/domain/approval/flow';
import { matterTypes } from './areas';

export const auditFlow = defineRecord({
  name: 'auditFlow',
  label: '审批流程',
  service: 'AuditFlow',
  permission: 'Pages.AuditFlow',
  tenantWide: true,
  fields: {
    desc: f.text('流程名称', { required: true, maxLength: 100 }),
    hostType: f.choice('适用单据', matterTypes, { required: true }),
    nodes: f.structured('审批节点', z.array(flowNode).max(20, '最多 20 个节点'), { required: true }),
    copyTo: f.structured('通过后抄送', subjectList),
    carriesApproval: f.boolean('沿用前一张单据的审批'),
    isActive: f.boolean('使用中', { computed: true }),
  },
  title: 'desc',
  filters: { desc: 'contains', hostType: 'equals', isActive: 'equals' },
});

const flowCall = appCall('AuditFlow');
const flowDto = callsOf(auditFlow).get.output;

const flowVersion = z.object({
  no: z.int(),
  desc: z.string(),
  nodes: z.array(flowNode),
  copyTo: subjectList,
  /** Null for a default flow. */
  editorName: z.string().nullable(),
  time: z.string(),
  runCount: z.int(),
});
export type FlowVersionInfo = z.output<typeof flowVersion>;

/** A flow without its people, for those who may test flows and not read them. */
const flowOutline = z.object({
  id: z.string(),
  desc: z.string(),
  hostType: enumOf(matterTypes),
  isActive: z.boolean(),
  nodes: z.array(flowNode.pick({ desc: true, auditMode: true, condition: true })),
});
export type FlowOutline = z.output<typeof flowOutline>;

export const STATECHARTS_PERMISSION = 'Pages.Statecharts';

export const getNodePresetForEdit = appCall(nodePreset.service)(
  'GET',
  'GetForEdit',
  byId(nodePreset),
  callsOf(nodePreset).get.output,
);

export const flowCalls = {
  getVersions: flowCall('GET', 'GetVersions', byId(auditFlow), listOf(flowVersion)),
  /** What would stop a submission if the flow were in use today. None of it stops the activation. */
  getWarnings: flowCall('GET', 'GetWarnings', byId(auditFlow), listOf(z.string())),
  /** Who would review a sample record, on a flow that need not be saved. */
  trialRun: flowCall(
    'POST',
    'TrialRun',
    z.object({
      hostType: enumOf(matterTypes),
      nodes: z.array(flowNode).max(20),
      copyTo: subjectList.default([]),
      applicantId: integerId,
      values: z.record(z.string(), z.unknown()).default({}),
    }),
    z.object({ nodes: z.array(routeStep), copyNames: z.array(z.string()), problem: z.string().nullable() }),
  ),
  getOutlines: flowCall('GET', 'GetOutlines', z.object({}), listOf(flowOutline)),
  getForEdit: flowCall('GET', 'GetForEdit', byId(auditFlow), flowDto),
  active: flowCall('POST', 'Active', byId(auditFlow), flowDto),
  canAudit: flowCall(
    'POST',
    'CanAudit',
    z.object({ hostType: enumOf(matterTypes), hostId: z.string() }),
    z.object({ canAudit: z.boolean(), taskId: z.string().nullable(), actions: z.array(z.string()) }),
  ),
};
