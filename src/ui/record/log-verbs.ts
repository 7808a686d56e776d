import type { LogEntry } from '@/domain/approval/calls';
import { logKinds } from '@/domain/approval/enums';
import { fieldOf } from '@/domain/records/declaration';
import type { RecordView } from '../feature';

/** What each entry of a log did, in a word. An amendment's detail lists the labels of the fields that it changed. */
export function verbsOf(log: LogEntry[], view?: RecordView): string[] {
  const label = view?.step && fieldOf(view.record, view.step.field).label;
  const step = log.find(({ kind, detail }) => kind === 'Amend' && label && detail?.split(/[、，]/).includes(label));
  return log.map((entry) => (entry === step && view?.step ? view.step.verb : logKinds[entry.kind]));
}
