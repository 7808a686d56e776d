import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { agreement } from '@/domain/finance/agreement';
import { donation } from '@/domain/finance/donation';
import { donor } from '@/domain/finance/donor';
import { pathsOf } from '@/domain/pages/page';
import { USE_REPORT_PATH } from '@/features/finance/paths';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, LinesSection } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { PlainTable } from '@/ui/list/plain-table';
import { LinkButton, Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact } from '@/ui/record/linked';
import { RecordPage } from '@/ui/record/record-page';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';

export const List = (): ReactNode => (
  <ListPage
    record={agreement}
    description="捐赠人承诺的捐款和应当交给他们的报告。承诺不是收入，到账之后才入账。"
    columns={['name', 'donorId', 'totalMoney', 'receivedMoney', 'overdueMoney', 'agreementNo', 'signDate']}
    moreColumns={['fundId', 'isEnded', 'remark']}
    filters={['isOverdue', 'hasReportDue', 'donorId', 'signDate', 'isEnded']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={agreement}>
    <Inputs
      of={agreement}
      title="协议"
      names={['name', 'agreementNo', 'donorId', 'fundId', 'signDate', 'isEnded', 'remark']}
    />
    <LinesSection of={agreement} name="instalments" />
    <LinesSection of={agreement} name="reports" />
  </FormPage>
);

const fen = (yuan: number | null): number => Math.round((yuan ?? 0) * 100);

/** What has arrived pays the earliest instalments first. */
function Instalments(): ReactNode {
  const { instalments, receivedMoney, agreementNo, isEnded } = useShown(agreement).dto;
  const today = useToday();
  const inOrder = (instalments ?? []).toSorted((a, b) => a.dueDate.localeCompare(b.dueDate));
  const items = inOrder.map((line, index) => {
    const before = inOrder.slice(0, index).reduce((sum, { money }) => sum + fen(money), 0);
    return Object.assign({ received: Math.max(0, Math.min(fen(line.money), fen(receivedMoney) - before)) / 100 }, line);
  });
  const gifts = useMay(donation)('List') && (
    <LinkButton quiet size="xs" to={`${pathsOf(donation).list}?${new URLSearchParams({ agreementNo })}`}>
      已收的捐赠
    </LinkButton>
  );
  function standingOf({ money, received, dueDate }: (typeof items)[number]): ReactNode {
    if (received === money) return <Badge colorPalette="green">已到账</Badge>;
    return dueDate < today && !isEnded ? (
      <Badge colorPalette="red">逾期</Badge>
    ) : (
      <Badge colorPalette="gray">未到</Badge>
    );
  }
  return (
    <Panel title="承诺的捐款" actions={gifts}>
      <PlainTable
        label="承诺的捐款"
        items={items}
        columns={[
          { label: '约定到账日', cell: ({ dueDate }) => dueDate },
          { label: '说明', cell: ({ note }) => note },
          { label: '状态', cell: standingOf },
          { label: '承诺', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
          { label: '已收', alignEnd: true, cell: ({ received }) => <Money yuan={received} /> },
        ]}
      />
    </Panel>
  );
}

function Reports(): ReactNode {
  return Boolean(useShown(agreement).dto.reports?.length) && <LineFacts of={agreement} name="reports" />;
}

function ReportButton(): ReactNode {
  const { id, donorId } = useShown(agreement).dto;
  return (
    useMay(donor)('List') && (
      <LinkButton quiet to={`${pathTo(USE_REPORT_PATH, donorId)}?agreementId=${id}`}>
        使用报告
      </LinkButton>
    )
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={agreement} actions={<ReportButton />}>
    <Facts
      of={agreement}
      title="协议"
      lead={<LinkedFact of={agreement} name="donorId" />}
      names={['agreementNo', 'signDate', 'totalMoney', 'receivedMoney', 'overdueMoney', 'fundId', 'isEnded', 'remark']}
    />
    <Instalments />
    <Reports />
  </RecordPage>
);
