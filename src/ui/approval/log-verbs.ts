import type { LogEntry } from '@/domain/approval/calls';
import { fieldOf } from '@/domain/records/declaration';
import { CLEARED, logKinds } from '@/domain/terms/approval';
import type { RecordView } from '../feature';

/** What each entry of a log did, in a word. An amendment's detail lists the labels of the fields that it changed. */
export function verbsOf(log: LogEntry[], view?: RecordView): string[] {
  const { step } = view ?? {};
  const label = view && step && fieldOf(view.record, step.field).label;
  let isTaken = false;
  return log.map(({ kind, detail }) => {
    const labels = (kind === 'Amend' && detail?.split(/[、，]/)) || [];
    if (!step || !label || !labels.includes(isTaken ? CLEARED + label : label)) return logKinds[kind];
    isTaken = !isTaken;
    return isTaken ? step.verb : `撤销${step.verb.replace('登记', '')}`;
  });
}
