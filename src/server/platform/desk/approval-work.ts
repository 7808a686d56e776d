import { INBOX_PATH } from '@/domain/approval/links';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { countInBox } from '../approval/inbox';
import type { Caller, RecordType } from '../context';
import type { Work } from '../http/route';
import { may } from '../records/scope';
import { listedWork, withQuery } from './listed-work';

const BOXES = [
  { kind: 'Blocked', title: '审批卡住，待指派', urgency: 'Alarm', query: { box: 'Blocked' } },
  { kind: 'Review', title: '待我审批', urgency: 'Awaited', query: { box: 'Waiting' } },
  { kind: 'Returned', title: '退回给我的', urgency: 'Awaited', query: { box: 'Mine', auditPhase: 'Returned' } },
] as const;

export const inboxWork: Work[] = BOXES.map(({ query, ...item }) => async (context) => [
  { ...item, count: await countInBox(context, query), url: withQuery(INBOX_PATH, query) },
]);

/** Shared drafts are the work of whoever keeps the register, and a partner's of all its members. Others have their own. */
function answersForAll(caller: Caller, record: Declaration): boolean {
  const isShared = record.approval?.drafts === 'shared';
  return !caller.isStaff || (isShared && may(caller, record.import ? 'Import' : 'Create', record));
}

export const draftWork = (type: RecordType): Work =>
  listedWork(type, {
    kind: `Submit.${hostTypeOf(type.record)}`,
    title: `${type.record.label}草稿待提交`,
    urgency: 'Routine',
    filters: ({ caller }) =>
      may(caller, 'Create', type.record) && {
        auditPhase: 'Draft',
        ...(!answersForAll(caller, type.record) && { createdByMe: true, ...type.rules.ownDrafts }),
      },
  });
