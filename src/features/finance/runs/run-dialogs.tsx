import { Box, Input, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { download, request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import type { paymentRun } from '@/domain/finance/payment-run';
import {
  bankFile,
  bankLayouts,
  bankResult,
  MOST_PAYMENTS,
  resultFields,
  runCalls,
  type BankLayout,
} from '@/domain/finance/run-calls';
import type { Dto } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import { formatYuan } from '@/domain/values/money';
import { Check, Labelled, Select, toggled } from '@/ui/controls/controls';
import { FigureStrip } from '@/ui/figure';
import { useLooseFields } from '@/ui/form/loose-fields';
import { TableDialog } from '@/ui/import/table-dialog';
import { TemplateDialog } from '@/ui/import/template-dialog';
import { Confirm } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { PATIENT } from './run-list';

type DialogProps = { run: Dto<typeof paymentRun>; onClose: () => void };

export function DownloadDialog({ run: { id, openCount, downloadTime }, onClose }: DialogProps): ReactNode {
  const usual = useQuery(query(runCalls.getLayout, { id })).data;
  const [chosen, setChosen] = useState<string>();
  const [isUploading, setUploading] = useState(false);
  const layout = (chosen ?? usual) as BankLayout | undefined;
  if (isUploading)
    return (
      <TemplateDialog
        call={runCalls.importTemplate}
        input={{ id }}
        of={bankFile}
        title="银行的模板"
        intro="上传网银里下载的空白批量付款模板。这个账户以后的银行文件都按它的列排列。"
        onClose={() => (setUploading(false), setChosen(undefined))}
      />
    );
  return (
    <Confirm
      title="下载银行文件"
      label="下载"
      action={() => download(runCalls.exportBankFile, { id, layout })}
      onClose={onClose}
    >
      {downloadTime ? (
        <Notice status="warning">
          {chinaTime(downloadTime).slice(0, 16)} 已经下载过。只有在银行没有受理时才再次上传，否则这 {openCount}{' '}
          笔会付两次。
        </Notice>
      ) : (
        <Text>文件里是 {openCount} 笔付款的完整账号，下载会留下记录。下载之后这个批次就不能再取消。</Text>
      )}
      <Labelled label="格式" hint="各银行的模板有多个版本。网银不认的话，请上传它的空白模板">
        <Select choices={bankLayouts} value={layout ?? 'Plain'} onChange={setChosen} />
      </Labelled>
      <QuietButton alignSelf="start" size="xs" onClick={() => setUploading(true)}>
        上传银行的模板
      </QuietButton>
    </Confirm>
  );
}

export function ResultDialog({ run: { id, kind, openCount }, onClose }: DialogProps): ReactNode {
  const { values, inputs, isReady } = useLooseFields(resultFields, null);
  const [failedIds, setFailedIds] = useState<string[]>([]);
  const [keyword, setKeyword] = useState('');
  const [isUploading, setUploading] = useState(false);
  const open = useQuery({
    ...query(runCalls.getPayments, { id, status: 'Sent', maxResultCount: MOST_PAYMENTS }),
    ...ONCE,
  });
  async function record(): Promise<void> {
    await request(runCalls.recordResult, { ...values, id, failedIds }, PATIENT);
    toastSuccess('已登记');
  }
  if (isUploading)
    return (
      <TableDialog
        call={runCalls.importResult}
        input={{ ...values, id }}
        of={bankResult}
        title="银行的付款结果"
        intro={`上传网银导出的结果明细。付款日期取其中的交易日期，没有的记为 ${String(values.date)}。按备注里的付款编号对应，没有编号的按账号和金额。`}
        verb="登记"
        hasWork={({ paidCount, failedCount }) => paidCount + failedCount > 0}
        onClose={onClose}
      >
        {({ paidCount, paidMoney, failedCount, existCount }) => (
          <FigureStrip
            label="预览结果"
            figures={[
              [`付成 ${paidCount} 笔`, formatYuan(paidMoney)],
              ['失败或退汇', `${failedCount} 笔`],
              existCount > 0 && ['已登记过', `${existCount} 笔`],
            ]}
          />
        )}
      </TableDialog>
    );
  const label = `登记 ${openCount - failedIds.length} 笔已付${failedIds.length > 0 ? `，${failedIds.length} 笔失败` : ''}`;
  return (
    <Confirm title="登记付款结果" label={label} size="lg" isReady={isReady} action={record} onClose={onClose}>
      {inputs}
      {kind !== 'Withheld' && (
        <>
          <QuietButton alignSelf="start" onClick={() => isReady() && setUploading(true)}>
            上传银行的结果文件
          </QuietButton>
          <Labelled label="或者勾选没有付成的，其余都记为已付">
            <Input
              placeholder="按户名查找"
              value={keyword}
              onChange={({ target }) => setKeyword(target.value.trim())}
            />
          </Labelled>
          <Loaded query={open}>
            {({ items }) => (
              <Box
                role="group"
                aria-label="没有付成的"
                maxH="32vh"
                overflowY="auto"
                borderWidth={1}
                rounded="l2"
                px={3}
                py={1}
              >
                {items
                  .filter(({ payeeName }) => payeeName.includes(keyword))
                  .map((payment) => (
                    <Box key={payment.id} py={1.5}>
                      <Check
                        checked={failedIds.includes(payment.id)}
                        onChange={(isIn) => setFailedIds(toggled(failedIds, payment.id, isIn))}
                      >
                        {payment.payeeName} {payment.account} {formatYuan(payment.money)}
                      </Check>
                    </Box>
                  ))}
              </Box>
            )}
          </Loaded>
        </>
      )}
    </Confirm>
  );
}
