import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { annualBudget } from '@/domain/finance/annual-budget';
import { budgetCalls } from '@/domain/finance/budget-calls';
import { pathsOf } from '@/domain/pages/page';
import { RequestButton } from '@/ui/commands';
import { pathTo } from '@/ui/feature';

/** Makes a draft for `year` from a version, and opens it. */
export function CopyButton({ id, year, children }: { id: string; year: number; children: ReactNode }): ReactNode {
  const navigate = useNavigate();
  async function copy(): Promise<void> {
    const draft = await request(budgetCalls.copy, { id, year });
    await navigate(pathTo(pathsOf(annualBudget).edit, draft.id));
  }
  return <RequestButton request={copy}>{children}</RequestButton>;
}
