import { useQuery } from '@tanstack/react-query';
import { Download, Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import { booksCalls, statementNames } from '@/domain/finance/books';
import { ACCOUNTING } from '@/domain/finance/chart';
import { f } from '@/domain/records/fields';
import { ClosingButton } from '@/features/finance/books/closing';
import { STATEMENTS_PATH } from '@/features/finance/paths';
import { RequestButton } from '@/ui/commands';
import { CommandDialog } from '@/ui/form/command-dialog';
import { TabStrip } from '@/ui/list/tab-strip';
import { useUrlState } from '@/ui/list/use-list';
import { DialogButton } from '@/ui/modal';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { ledger } from '@/domain/finance/ledger';
import { ON_POSTING } from '@/features/finance/books/on-posting';
import { VoucherExports } from './exports';
import { GeneralLedger, Lines, TrialBalance } from './ledgers';
import { linesIn, PeriodSelect, usePeriod } from './parts';
import { StatementSheet } from './statements';
import { Vouchers } from './vouchers';

const VIEWS = {
  ...statementNames,
  Trial: '科目余额表',
  General: '总账',
  Lines: '明细账',
  Vouchers: '凭证',
  Exports: '导出到财务软件',
} as const;
type View = keyof typeof VIEWS;

const POLICY = { grantsAsAdvances: f.boolean('资助款先记预付账款，结算时再记成本') };

function PolicyButton(): ReactNode {
  const policy = useQuery(query(booksCalls.getPolicy, {}, ON_POSTING)).data;
  return (
    policy && (
      <DialogButton
        dialog={(close) => (
          <CommandDialog
            title="记账方法"
            note="不勾选时，付给伙伴的资助款在付款时记为业务活动成本。改动只影响还没有拨过款的项目。"
            fields={POLICY}
            start={policy}
            send={(values) =>
              request(booksCalls.setPolicy, { grantsAsAdvances: values.grantsAsAdvances === true }, { quiet: true })
            }
            onClose={close}
          />
        )}
      >
        记账方法
      </DialogButton>
    )
  );
}

export function BooksPage(): ReactNode {
  const state = useUrlState();
  const { params } = state;
  const [period, may, maySeeClosings] = [usePeriod(state), useMay(ACCOUNTING), useMay(ledger)('List')];
  const views = (Object.keys(VIEWS) as View[]).filter((name) => name !== 'Exports' || may('Edit'));
  const view = views.find((name) => name === params.view) ?? 'Balance';
  const lines = linesIn(params, period);
  const when = { year: String(period.year), month: String(period.month ?? '') };
  const cleared = Object.fromEntries(Object.keys(params).map((name) => [name, '']));
  const save = (): Promise<void> =>
    view === 'Lines' && lines ? download(booksCalls.exportLines, lines) : download(booksCalls.export, period);
  return (
    <Page
      description="按《民间非营利组织会计制度》由单据自动记账。点数字可以看到凭证，再到单据和审批。"
      actions={
        <>
          <PeriodSelect state={state} />
          {maySeeClosings && <ClosingButton />}
          {may('Edit') && <PolicyButton />}
          {may('Export') && (
            <RequestButton request={save}>
              <Download /> {view === 'Lines' ? '导出明细' : '导出报表'}
            </RequestButton>
          )}
          <LinkButton quiet to={`${STATEMENTS_PATH}?${new URLSearchParams(when)}`}>
            <Printer /> 打印报表
          </LinkButton>
        </>
      }
    >
      <TabStrip
        label="账簿与报表"
        tabs={views.map((value) => ({ value, label: VIEWS[value] }))}
        value={view}
        onChange={(chosen) => state.set({ ...cleared, ...when, view: chosen }, { isNewStep: true })}
      />
      {view === 'Trial' && <TrialBalance period={period} />}
      {view === 'General' && <GeneralLedger period={period} />}
      {view === 'Lines' &&
        (lines ? <Lines state={state} lines={lines} /> : <Empty title="这个链接不完整，请从报表重新打开" />)}
      {view === 'Exports' && <VoucherExports />}
      {view === 'Vouchers' && <Vouchers state={state} period={period} />}
      {(view === 'Balance' || view === 'Activity' || view === 'CashFlow') && (
        <Panel>
          <StatementSheet name={view} period={period} />
        </Panel>
      )}
    </Page>
  );
}
