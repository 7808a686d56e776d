import { and, eq, isNull, lt, not, sql, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { borrowing, clearReturn, takeBack } from '@/domain/office/borrowing';
import { outOfOrder } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import { openCase } from '@/server/platform/approval/case';
import { recordType } from '@/server/platform/context';
import { listedWork } from '@/server/platform/desk/listed-work';
import { needs, route, type Route } from '@/server/platform/http/route';
import { recurringJob } from '@/server/platform/jobs/job';
import { notify } from '@/server/platform/notices/notify';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField } from '@/server/platform/refusal';
import { notices } from '@/server/platform/schema/notices';
import { records } from '@/server/platform/writing/records';
import { processor, toProcessors } from './process';
import { borrowings } from './tables';

const isOverdue = (now: Date): SQL =>
  sql`(${and(eq(borrowings.isApproved, true), isNull(borrowings.returnDate), lt(borrowings.expectedReturnDate, chinaDate(now)))})`;

export const borrowingType = recordType(borrowing, borrowings, {
  validate: (values) => [
    ...outOfOrder(borrowing, values, 'borrowDate', 'expectedReturnDate'),
    ...outOfOrder(borrowing, values, 'borrowDate', 'returnDate'),
  ],
  filters: { isOverdue: (wanted, { now }) => (wanted ? isOverdue(now) : not(isOverdue(now))) },
  handOn: toProcessors(borrowing, '借出'),
});

export const overdueLoans = listedWork(borrowingType, {
  kind: 'OverdueLoans',
  title: '借用逾期未还',
  urgency: 'Late',
  filters: ({ caller }) => ({ isOverdue: true, ...(!may(caller, 'Process', borrowing) && { createdByMe: true }) }),
});

const LINK = '/workbench/itemBorrowing/detail/';

/** Each borrower is told once. */
export const remindBorrowers = recurringJob('remind-borrowers', 60, ({ transact }) =>
  transact(async (context) => {
    const wasTold = sql`exists (select from ${notices} where ${notices.userId} = ${borrowings.creatorUserId} and ${notices.kind} = 'ItemOverdue' and ${notices.link} = ${LINK} || ${borrowings.id})`;
    for (const row of await context.tx
      .select()
      .from(borrowings)
      .where(and(isOverdue(context.now), not(wasTold)))) {
      const values = { title: row.description ?? '', code: row.code ?? '', date: row.expectedReturnDate ?? '' };
      await notify(context, 'ItemOverdue', { userIds: [row.creatorUserId ?? 0], values, link: LINK + row.id });
    }
  }),
);

export const borrowingRoutes: Route[] = [
  processor(borrowingType, takeBack, async ({ now }, { returnDate }) => {
    if (returnDate && returnDate > chinaDate(now)) throw invalidField('returnDate', '归还日期不能晚于今天');
    return {};
  }).route,
  route(clearReturn, needs(permissionTo('Process', borrowing)), async (context, { id }) => {
    const { row } = await openCase(context, borrowingType, id);
    if (!row.isApproved || row.returnDate === null) throw conflict(`${row.code} 没有可以撤销的归还`);
    if (row.creatorUserId === context.caller.userId) throw forbidden('不能撤销自己借用的归还，请交给另一位同事');
    return records(context, borrowingType, 'command').update(id, { returnDate: null, condition: null });
  }),
];
