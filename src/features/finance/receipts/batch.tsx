import { Badge, Button, Link, Span, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { download, request } from '@/api/client';
import { query } from '@/api/queries';
import { fileUrl } from '@/domain/files/attachments';
import { donor } from '@/domain/finance/donor';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { receiptCalls, receiptList, type Receipt } from '@/domain/finance/receipt-calls';
import { f } from '@/domain/records/fields';
import { receiptBatchLife } from '@/machines/receipt/batch';
import { Commands, RequestButton, useCommand, type Offer } from '@/ui/commands';
import { CommandDialog } from '@/ui/form/command-dialog';
import { TemplateDialog } from '@/ui/import/template-dialog';
import { SearchInput } from '@/ui/inputs/search-input';
import { PagedTable, usePages } from '@/ui/list/paged-table';
import type { PlainColumn } from '@/ui/list/plain-table';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { RecordLink } from '@/ui/record/linked';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { AttachFiles, ImportNumbers, SendReceipts } from './batch-dialogs';
import { BATCH_STATUS } from './batch-list';

export { Form, List } from './batch-list';

const QUIET = { quiet: true, timeout: 0 };
const NOT_ISSUED = '请先确认财政票据系统里没有开出，否则会开重。这些捐赠会回到待开票的队列。';

function Actions(): ReactNode {
  const { dto } = useShown(receiptBatch);
  const { id, status, receiptCount, waitingCount } = dto;
  const may = useMay(receiptBatch);
  const releasing = (title: string): Offer => ({
    dialog: (close) => (
      <Confirm
        title={title}
        label="确定"
        danger
        action={() => request(receiptCalls.release, { id }, QUIET)}
        onClose={close}
      >
        <Text>{NOT_ISSUED}</Text>
      </Confirm>
    ),
  });
  const exportList = (): Promise<void> => download(receiptCalls.exportList, { id });
  const again = (close: () => void): ReactNode => (
    <Confirm title="再次导出开票清单" label="导出" action={exportList} onClose={close}>
      <Text>清单已经导出过。这次只含还没有登记号码的 {waitingCount} 张；已经开出的请先导入号码，以免开重。</Text>
    </Confirm>
  );
  const hasIssued = receiptCount > waitingCount;
  const isListed = status !== 'Prepared' && receiptBatchLife.can(dto, 'List');
  return (
    <>
      {may('Process') && (
        <>
          {isListed && <DialogButton dialog={again}>再次导出</DialogButton>}
          <Commands
            life={receiptBatchLife}
            of={dto}
            offers={{
              Cancel: releasing('取消这个批次'),
              Finish: releasing(`其余 ${waitingCount} 张不再开`),
              List: { main: true, request: exportList },
            }}
          />
          {status !== 'Cancelled' && (
            <DialogButton main={isListed} dialog={(close) => <ImportNumbers id={id} onClose={close} />}>
              {receiptBatchLife.verbOf('Record')}
            </DialogButton>
          )}
          {hasIssued && (
            <DialogButton dialog={(close) => <AttachFiles id={id} onClose={close} />}>上传票据文件</DialogButton>
          )}
        </>
      )}
      {hasIssued && (
        <RequestButton request={() => download(receiptCalls.downloadFiles, { id })}>下载未发出的</RequestButton>
      )}
      {hasIssued && may('Send') && (
        <DialogButton main={!isListed} dialog={(close) => <SendReceipts id={id} onClose={close} />}>
          发给捐赠人
        </DialogButton>
      )}
    </>
  );
}

function numberOf({ receiptNo, isVoid, redNo, fileId }: Receipt): ReactNode {
  if (!receiptNo) return <Badge colorPalette="gray">待开</Badge>;
  if (isVoid)
    return (
      <Span color="fg.muted">
        {receiptNo} 已红冲{redNo && `（红票 ${redNo}）`}
      </Span>
    );
  return fileId ? (
    <Link href={fileUrl(fileId)} target="_blank" variant="underline">
      {receiptNo}
    </Link>
  ) : (
    <>
      {receiptNo} <Badge colorPalette="orange">没有文件</Badge>
    </>
  );
}

function Receipts(): ReactNode {
  const { id } = useShown(receiptBatch).dto;
  const [[pages, paging], [keyword, setKeyword]] = [usePages(), useState('')];
  const found = useQuery({
    ...query(receiptCalls.getReceipts, { id, keyword, ...paging }),
    placeholderData: keepPreviousData,
  });
  const { asked, ask, close, around } = useCommand<Receipt>();
  const mayProcess = useMay(receiptBatch)('Process');
  const columns: PlainColumn<Receipt>[] = [
    {
      label: '交款人',
      cell: ({ payerName, donorId, giftCount }) => (
        <>
          {donorId ? (
            <RecordLink service={donor.service} id={donorId}>
              {payerName}
            </RecordLink>
          ) : (
            payerName
          )}
          {giftCount > 1 && `（${giftCount} 笔）`}
        </>
      ),
    },
    { label: '业务单号', cell: ({ code }) => code },
    { label: '金额', alignEnd: true, cell: ({ money }) => <Money yuan={money} /> },
    { label: '票据号码', cell: numberOf },
    { label: '邮件', cell: ({ delivery }) => delivery },
    {
      label: '操作',
      alignEnd: true,
      cell: (receipt) =>
        mayProcess && !receipt.isVoid ? (
          <Button variant="ghost" size="xs" onClick={() => ask(receipt)}>
            {receipt.receiptNo ? '红冲' : '移出'}
          </Button>
        ) : null,
    },
  ];
  const search = (
    <SearchInput
      aria-label="查找票据"
      placeholder="交款人或号码"
      maxW={52}
      value={keyword}
      onSearch={(text) => (setKeyword(text), pages.reset())}
    />
  );
  return (
    <Panel title="票据" actions={search}>
      <PagedTable label="票据" columns={columns} query={found} pages={pages} empty="没有票据。" />
      {asked &&
        around(
          <CommandDialog
            title={asked.receiptNo ? `红冲票据 ${asked.receiptNo}` : `移出“${asked.payerName}”`}
            label={asked.receiptNo ? '红冲' : '移出'}
            note={
              asked.receiptNo ? '请先在财政票据系统里红冲。这个号码不能再用，它的捐赠会回到待开票的队列。' : NOT_ISSUED
            }
            danger
            fields={asked.receiptNo ? { redNo: f.text('红票号码', { identifier: true, maxLength: 32 }) } : {}}
            send={(values) =>
              request(
                asked.receiptNo ? receiptCalls.void : receiptCalls.release,
                { ...values, id, receiptId: asked.id },
                QUIET,
              )
            }
            onClose={close}
          />,
        )}
    </Panel>
  );
}

const template = (close: () => void): ReactNode => (
  <TemplateDialog
    call={receiptCalls.importTemplate}
    input={{}}
    of={receiptList}
    title="开票清单的模板"
    intro="上传财政票据系统的空白导入模板，以后导出的清单就按它的列排列。"
    onClose={close}
  />
);

function Summary(): ReactNode {
  const { dto } = useShown(receiptBatch);
  return (
    <Facts
      of={receiptBatch}
      title="批次"
      lead={<Fact label="状态">{BATCH_STATUS.cell(dto)}</Fact>}
      names={['totalMoney', 'receiptCount', 'waitingCount']}
      actions={
        useMay(receiptBatch)('Process') && (
          <DialogButton size="xs" dialog={template}>
            清单模板
          </DialogButton>
        )
      }
    >
      <Fact label="编号">{dto.code}</Fact>
    </Facts>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={receiptBatch} actions={<Actions />}>
    <Summary />
    <Receipts />
  </RecordPage>
);
