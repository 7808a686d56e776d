import { Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request, upload } from '@/api/client';
import { MAX_FILES_PER_UPLOAD } from '@/domain/files/attachments';
import { issuedList, receiptCalls } from '@/domain/finance/receipt-calls';
import { formatYuan } from '@/domain/values/money';
import { SendLetters } from '@/features/finance/books/send-letters';
import { DropZone } from '@/ui/controls/drop-zone';
import { FigureStrip } from '@/ui/figure';
import { RowsGrid } from '@/ui/import/preview';
import { TableDialog } from '@/ui/import/table-dialog';
import { Modal } from '@/ui/modal';
import { Notice, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';

type DialogProps = { id: string; onClose: () => void };

export const ImportNumbers = ({ id, onClose }: DialogProps): ReactNode => (
  <TableDialog
    call={receiptCalls.importNumbers}
    input={{ id }}
    of={issuedList}
    title="导入票据号码"
    intro="上传财政票据系统导出的开票记录。按备注里的业务单号对应，没有单号的按交款人和金额。其中的红票会作废原票据。重复上传没有影响。"
    verb="登记"
    hasWork={({ issuedCount, voidedCount }) => issuedCount + voidedCount > 0}
    onClose={onClose}
  >
    {({ issuedCount, issuedMoney, voidedCount, existCount, sample }) => (
      <>
        <FigureStrip
          label="预览结果"
          figures={[
            [`开出 ${issuedCount} 张`, formatYuan(issuedMoney)],
            voidedCount > 0 && ['红冲', `${voidedCount} 张`],
            existCount > 0 && ['已登记过', `${existCount} 张`],
          ]}
        />
        {sample.length > 0 && (
          <RowsGrid
            label="读到的前几张"
            headers={['行', '交款人', '金额', '登记为']}
            rows={sample.map(({ rowNo, payerName, money, outcome }) => [rowNo, payerName, formatYuan(money), outcome])}
          />
        )}
      </>
    )}
  </TableDialog>
);

export function AttachFiles({ id, onClose }: DialogProps): ReactNode {
  const [doneCount, setDoneCount] = useState(0);
  const { mutate, isPending, error, variables, data } = useMutation({
    async mutationFn(files: File[]) {
      const outcome = { attachedCount: 0, problems: [] as string[] };
      for (let start = 0; start < files.length; start += MAX_FILES_PER_UPLOAD) {
        setDoneCount(start);
        const part = files.slice(start, start + MAX_FILES_PER_UPLOAD);
        const { attachedCount, problems } = await upload(receiptCalls.attachFiles, { id }, part, { quiet: true });
        outcome.attachedCount += attachedCount;
        outcome.problems.push(...problems);
      }
      if (outcome.problems.length === 0) {
        toastSuccess(`已上传 ${outcome.attachedCount} 个票据文件`);
        onClose();
      }
      return outcome;
    },
  });
  return (
    <Modal title="上传票据文件" size="lg" onClose={onClose}>
      <Text>
        可以一次全选。每个文件按文件名里的票据号码对应到一张票据，再次上传会替换原来的。已抹除的捐赠人的不保存。
      </Text>
      <DropZone
        multiple
        label="选择票据文件"
        hint="PDF 或图片"
        progress={isPending ? doneCount / variables.length : undefined}
        onFiles={mutate}
      />
      {error && doneCount > 0 && <Text>前 {doneCount} 个已经上传。</Text>}
      {data && (
        <Notice status="warning">
          <Text whiteSpace="pre-line" maxH={60} overflowY="auto">
            {[`已上传 ${data.attachedCount} 个。这 ${data.problems.length} 个没有保存：`, ...data.problems].join('\n')}
          </Text>
        </Notice>
      )}
      <RefusalNotice error={error} />
    </Modal>
  );
}

export function SendReceipts({ id, onClose }: DialogProps): ReactNode {
  const send = (repeatsUncertain: boolean) => request(receiptCalls.send, { id, repeatsUncertain }, { quiet: true });
  return (
    <SendLetters title="把票据发给捐赠人" unit="张" send={send} onClose={onClose}>
      每张票据的文件发到捐赠人档案里的邮箱。发过的不会再发，除非改了邮箱；没有邮箱的，可以下载后另行交给捐赠人。
    </SendLetters>
  );
}
