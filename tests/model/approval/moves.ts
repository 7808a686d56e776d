import { auditPhases, logKinds, type AuditPhase } from '@/domain/terms/approval';
import type { ApprovalEvent } from '@/machines/approval/checks';
import type { Scenario } from './scenario';

/** Something that a person does, by the names of the cast. */
export interface Move {
  type:
    | Exclude<ApprovalEvent['type'], 'ApproverLost' | 'ApproverRestored' | 'ApproveUnder' | 'CallOff'>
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

export const buttonOf = (type: Move['type']) => ({ ...logKinds, Reassign: '改派', Update: '编辑' })[type as 'Pass'];

/** Stands for the holder of a countersign's seat that nobody fills. */
export const EMPTY_SEAT = '(empty seat)';

/** P and D hold no reviewing role, so they are lost only with their account. */
export const leavesWithAccount = (name: string) => name === 'P' || name === 'D';

export function describeMove(move: Move, { nodes, samples }: Scenario, isRefused: boolean) {
  const { type, by, task, to, who = [], toNode, sample } = move;
  const names = who.join(' and ');
  if (type === 'Deadline') return "The node's deadline passes";
  if (type === 'Leave')
    return who.some(leavesWithAccount)
      ? `An administrator deactivates ${names}`
      : `An administrator takes the reviewing role from ${names}`;
  if (type === 'Return') return `An administrator restores ${names}`;
  const about = sample === undefined ? '' : samples[sample]!.about;
  const details = [
    about && `with ${about}`,
    move.retitle && 'after changing the title',
    type === 'Update' && 'changing the remark',
    type === 'Amend' && 'adding a file',
    task === 'closed' ? 'on a task that is over' : task && task !== by && `on ${task}'s task`,
    to && `to ${to}`,
    type === 'Back' && (toNode === undefined ? 'to the applicant' : `to ${nodes[toNode]!.desc}`),
    move.allowResume && 'with 直达',
    move.noReason && 'giving no reason',
    move.revoked && 'while an administrator has taken away the permission',
    move.staleVisit && 'from a page opened at an earlier node',
  ];
  return [`${by} ${isRefused ? 'tries' : 'does'} ${buttonOf(type)}`, ...details.filter(Boolean)].join(', ');
}

export function describeResult(result: Result) {
  if ('refused' in result) return `it is not offered, or is refused with “${result.refused}”; nothing changes`;
  if (result.phase === 'Deleted') return 'the record is gone';
  const { phase, waiting, signed } = result;
  const tasks = waiting.length > 0 ? `open tasks: ${waiting.join(', ')}` : 'no open task';
  return `${auditPhases[phase]}; ${tasks}${signed.length > 0 ? `; agreed: ${signed.join(', ')}` : ''}`;
}
