export const auditPhases = {
  Draft: '草稿',
  Reviewing: '审批中',
  Blocked: '待指派审批人',
  Returned: '已退回',
  Approved: '已通过',
  Rejected: '已拒绝',
  Voided: '已作废',
} as const;
export type AuditPhase = keyof typeof auditPhases;

export const auditStatuses = { Pending: '审批中', Approved: '已通过', Rejected: '已拒绝' } as const;
export type AuditStatus = keyof typeof auditStatuses;

export const statusOfPhase = {
  Draft: null,
  Reviewing: 'Pending',
  Blocked: 'Pending',
  Returned: 'Pending',
  Approved: 'Approved',
  Rejected: 'Rejected',
  Voided: 'Rejected',
} as const satisfies Record<AuditPhase, AuditStatus | null>;

export const auditModes = { AuditOne: '或签', AuditAll: '会签' } as const;
export type AuditMode = keyof typeof auditModes;

export const auditActions = { Pass: '同意', Reject: '拒绝', Back: '退回', Continue: '重新提交' } as const;
export const auditLogActions = { Audit: '流转', Reject: '拒绝', Pass: '同意' } as const;
export const subjectKinds = { User: '指定人员', Role: '角色', DepartmentLeader: '申请人的部门负责人' } as const;

export const logKinds = {
  StartAudit: '提交审批',
  ...auditActions,
  Carry: '提交并沿用审批',
  Withdraw: '撤回',
  Void: '作废',
  Reassign: '改派审批人',
  Transfer: '转交',
  AddSigner: '加签',
  HandOver: '交接',
  Urge: '催办',
  CopyTo: '抄送',
  ApproverLost: '审批人已无法审批',
  ApproverRestored: '审批人已恢复',
  Amend: '补充信息',
  Delete: '删除',
} as const;
export type LogKind = keyof typeof logKinds;

/** In an amendment's detail, before the label of a field that was emptied. */
export const CLEARED = '清空';

export const taskStates = {
  Open: '待审批',
  Pass: '已同意',
  Reject: '已拒绝',
  Back: '已退回',
  Cancelled: '已取消',
} as const;
export type TaskState = keyof typeof taskStates;
