import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import { expenseCalls } from '@/domain/finance/expense';
import type { Declaration } from '@/domain/records/declaration';
import { Confirm, DialogButton } from '../modal';

/** For a claim, a payroll or a subsidy of which some part has no standing expense. */
export function DraftAgainButton({ sourceFormId, shownOn }: { sourceFormId: string; shownOn: Declaration }): ReactNode {
  async function draft(): Promise<void> {
    await request(expenseCalls.draftAgain, { sourceFormId }, { quiet: true });
    await refreshService(shownOn.service);
  }
  const dialog = (close: () => void): ReactNode => (
    <Confirm title="重新生成支出" label="生成草稿" action={draft} onClose={close}>
      来源单据中没有付出的部分，会各生成一条支出草稿，之后照常提交审批。
    </Confirm>
  );
  return (
    <DialogButton size="xs" dialog={dialog}>
      重新生成支出
    </DialogButton>
  );
}
