import { auditPhases, logKinds, type AuditPhase } from '@/domain/terms/approval';
import type { ApprovalEvent } from '../approval/checks';
import type { Scenario } from './scenario';

/** Something that a person does, by the names of the cast. */
export interface Move {
  type:
    | Exclude<ApprovalEvent['type'], 'ApproverLost' | 'ApproverRestored' | 'ApproveUnder' | 'CallOff' | 'Carry'>
    | 'Leave'
    | 'Return';
  by?: string;
  /** Whose open task it names; `closed` for one that is over. */
  task?: string;
  to?: string;
  /** Who leaves or returns. */
  who?: string[];
  toNode?: number;
  allowResume?: true;
  /** Changes a key field first. */
  retitle?: true;
  /** The index of the sample whose values the record is given first. */
  sample?: number;
  noReason?: true;
  staleVisit?: true;
  /** With the right to file the type taken away for the moment. */
  revoked?: true;
}

/** What a tester can see of a record. */
export interface Seen {
  phase: AuditPhase | 'Deleted';
  waiting: string[];
  signed: string[];
}

export type Result = Seen | { refused: string };

export const APPROVAL_VERBS = { ...logKinds, Reassign: '改派', Update: '编辑', Deadline: '超时提醒' };

export const buttonOf = (type: Move['type']): string => APPROVAL_VERBS[type as 'Pass'];

/** Stands for the holder of a countersign's seat that nobody fills. */
export const EMPTY_SEAT = '(empty seat)';

/** P and D hold no reviewing role, so they are lost only with their account. */
export const leavesWithAccount = (name: string): boolean => name === 'P' || name === 'D';

export function describeMove(move: Move, { nodes, samples }: Scenario, isRefused = false): string {
  const { type, by, task, to, who = [], toNode, sample } = move;
  const names = who.join('、');
  if (type === 'Deadline') return '节点的审批时限已过';
  if (type === 'Leave') return who.some(leavesWithAccount) ? `管理员停用 ${names}` : `管理员收回 ${names} 的审批角色`;
  if (type === 'Return') return `管理员恢复 ${names}`;
  const details = [
    samples[sample ?? -1]?.about,
    move.retitle && '先改了标题',
    type === 'Update' && '修改备注',
    type === 'Amend' && '添加附件',
    task === 'closed'
      ? '任务已经结束'
      : task && task !== by && `针对${task === EMPTY_SEAT ? '空缺' : ` ${task} `}的任务`,
    to && `给 ${to}`,
    type === 'Back' && (toNode === undefined ? '给申请人' : `到“${nodes[toNode]?.desc}”`),
    move.allowResume && '勾选直达',
    move.noReason && '不填原因',
    move.revoked && '权限已被收回',
    move.staleVisit && '页面是在之前的节点打开的',
  ].filter(Boolean);
  return `${by} ${isRefused ? '尝试' : ''}${buttonOf(type)}${details.length > 0 ? `（${details.join('，')}）` : ''}`;
}

export function describeResult(result: Result): string {
  if ('refused' in result) return `没有这个按钮，或被拒绝：“${result.refused}”；记录不变`;
  if (result.phase === 'Deleted') return '记录已删除';
  const { phase, waiting, signed } = result;
  const tasks = waiting.length > 0 ? `待审批：${waiting.join('、').replaceAll(EMPTY_SEAT, '空缺')}` : '没有待办';
  return `${auditPhases[phase]}；${tasks}${signed.length > 0 ? `；已同意：${signed.join('、')}` : ''}`;
}
