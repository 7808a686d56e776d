import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import { expenseCalls } from '@/domain/finance/expense';
import type { Declaration } from '@/domain/records/declaration';
import { Confirm } from '../modal';
import { QuietButton } from '../page';

/** For a claim, a payroll or a subsidy of which some part has no standing expense. */
export function DraftAgainButton({ sourceFormId, shownOn }: { sourceFormId: string; shownOn: Declaration }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  async function draft(): Promise<void> {
    await request(expenseCalls.draftAgain, { sourceFormId }, { quiet: true });
    await refreshService(shownOn.service);
  }
  return (
    <>
      <QuietButton size="xs" onClick={() => setOpen(true)}>
        重新生成支出
      </QuietButton>
      {isOpen && (
        <Confirm title="重新生成支出" label="生成草稿" action={draft} onClose={() => setOpen(false)}>
          来源单据中没有付出的部分，会各生成一条支出草稿，之后照常提交审批。
        </Confirm>
      )}
    </>
  );
}
