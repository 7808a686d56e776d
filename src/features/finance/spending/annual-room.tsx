import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { query } from '@/api/queries';
import { budgetCalls, type RoomQuery } from '@/domain/finance/budget-calls';
import type { ExpenseType } from '@/domain/finance/enums';
import { readDate } from '@/domain/values/dates';
import { ON_HOLDING } from '@/features/finance/books/holding';
import { RoomLeft } from '@/ui/form/room-left';
import { useFormState } from '@/ui/form/use-record-form';
import type { FormValues } from '@/ui/inputs/form-values';
import { useIsStaff } from '@/ui/viewer';
import { typedTotal } from './budget-lines';

type Typed = Partial<Record<'projectId' | 'departmentId' | 'dueDate' | 'payDate', string | null>> & {
  expenseType?: ExpenseType | '';
  items: FormValues[];
};

/** What is left of the annual budget and the statutory limits for the form that it stands in. */
export function AnnualRoom(given: Partial<Pick<RoomQuery, 'expenseType' | 'changedId'>>): ReactNode {
  const { form, dto, isAmending } = useFormState();
  const typed = useWatch({ control: form.control }) as Typed;
  const expenseType = given.expenseType ?? typed.expenseType;
  const isPlaced = Boolean(expenseType === 'BusinessActivityCost' ? typed.projectId : expenseType);
  const input: RoomQuery = {
    expenseType: expenseType || 'OtherCost',
    projectId: typed.projectId ?? undefined,
    departmentId: typed.departmentId ?? undefined,
    date: readDate(typed.dueDate ?? typed.payDate ?? '').value,
    exceptIds: dto && [String(dto.id)],
    changedId: given.changedId,
  };
  const enabled = useIsStaff() && isPlaced && !isAmending;
  const rooms = useQuery({ ...query(budgetCalls.getRoom, input, { quiet: true, ...ON_HOLDING }), enabled }).data;
  return enabled && <RoomLeft title="年度预算" rooms={rooms} typed={typedTotal(typed.items)} />;
}
