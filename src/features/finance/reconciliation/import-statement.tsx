import { Button, chakra, SimpleGrid, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { reconciliationCalls, type StatementOptions, type StatementReport } from '@/domain/finance/reconciliation';
import { statementColumns } from '@/domain/finance/statement-columns';
import { formatYuan } from '@/domain/values/money';
import { Labelled, Select } from '@/ui/controls/controls';
import { DropZone, ProgressLine } from '@/ui/controls/drop-zone';
import { FigureStrip } from '@/ui/figure';
import { ColumnChoice } from '@/ui/import/column-choice';
import { RowsGrid } from '@/ui/import/preview';
import { useFileTrial } from '@/ui/import/use-file-trial';
import { Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import type { Account } from './parts';

interface PreviewProps {
  report: StatementReport;
  options: StatementOptions;
  disabled: boolean;
  onChange: (options: StatementOptions) => void;
}

function Mapping(props: PreviewProps): ReactNode {
  const [{ columns, missingColumns }, { options }] = [props.report, props];
  return (
    <details open={missingColumns.length > 0 || options.mapping !== undefined}>
      <chakra.summary cursor="pointer" color="brand.fg" py={1}>
        调整列的对应关系（这个账户下次会记得）
      </chakra.summary>
      <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} mt={2}>
        {columns.map(
          ({ header, example, column }, index) =>
            header && (
              <ColumnChoice
                {...props}
                key={`${index}${header}`}
                column={{ index, name: header, example }}
                takenFor={column}
                choices={statementColumns}
                blank="不读取"
              />
            ),
        )}
      </SimpleGrid>
    </details>
  );
}

function Preview(props: PreviewProps): ReactNode {
  const { report, options, disabled, onChange } = props;
  const { totals, closingBalance, problems, sample, sheets, missingColumns } = report;
  return (
    <>
      {sheets.length > 1 && (
        <Labelled label="工作表" orientation="horizontal" maxW="xs" disabled={disabled}>
          <Select
            choices={Object.fromEntries(sheets.map((name) => [name, name]))}
            value={report.sheet}
            onChange={(sheet) => onChange({ accountId: options.accountId, sheet })}
          />
        </Labelled>
      )}
      {missingColumns.length > 0 ? (
        <Notice status="warning">
          没有认出哪一列是{missingColumns.map((name) => (name === 'date' ? '日期' : '金额')).join('和')}，请在下面指定。
        </Notice>
      ) : (
        <FigureStrip
          label="预览结果"
          figures={[
            ['读到', `${report.rowCount} 行`],
            ['已导入过', `${report.existCount} 笔`],
            ['收入', formatYuan(totals.in)],
            ['支出', formatYuan(totals.out)],
            totals.neutral !== 0 && ['不计收支', formatYuan(totals.neutral)],
            closingBalance !== null && ['期末余额', formatYuan(closingBalance)],
          ]}
        />
      )}
      {report.warnings.map((warning) => (
        <Notice key={warning} status="warning">
          {warning}
        </Notice>
      ))}
      {problems.length > 0 && (
        <>
          <Notice status="error">有的行无法读取。缺了行就对不上账，所以请改正后再导入。</Notice>
          <RowsGrid
            label="有问题的行"
            headers={['行', '原因']}
            rows={problems.map(({ rowNo, message }) => [rowNo, message])}
          />
        </>
      )}
      {sample.length > 0 && (
        <RowsGrid
          label="读到的内容"
          headers={['序号', '日期', '金额', '对方', '摘要', '流水号']}
          rows={sample.map(({ date, money, counterparty, summary, serialNo }, index) => [
            index + 1,
            date,
            formatYuan(money),
            counterparty ?? '',
            summary ?? '',
            serialNo ?? '',
          ])}
        />
      )}
      <Mapping {...props} />
    </>
  );
}

export function ImportStatement({
  account,
  onImported,
  onClose,
}: {
  account: Account;
  onImported: () => void;
  onClose: () => void;
}): ReactNode {
  const { shown, send, startOver, isPending, progress, error } = useFileTrial(
    reconciliationCalls.importStatement,
    (report) => {
      if (!report.imported) return;
      toastSuccess(`已导入 ${report.newCount} 笔，自动匹配 ${report.matchedCount} 笔`);
      onImported();
      onClose();
    },
  );
  const title = `导入“${account.name}”的对账单`;
  if (!shown) {
    return (
      <Modal title={title} size="lg" onClose={onClose}>
        <Text>网银、支付宝或微信导出的明细，不用整理，原样上传。与以前导入的有重叠也没关系。确认之前不会写入。</Text>
        <DropZone
          label="选择对账单"
          hint="Excel 或 CSV，不超过 50 MB"
          progress={isPending ? progress : undefined}
          onFiles={([file]) => file && send(file, { accountId: account.id, preview: true })}
        />
        <RefusalNotice error={error} />
      </Modal>
    );
  }
  const { file, options, report } = shown;
  const footer = (
    <>
      <QuietButton disabled={isPending} onClick={startOver}>
        换一个文件
      </QuietButton>
      <Button
        disabled={isPending || report.isRepeat || report.rowCount === 0 || report.problems.length > 0}
        onClick={() => send(file, { ...options, preview: false })}
      >
        {report.newCount === 0 && report.existCount > 0 && !report.isRepeat
          ? '没有新流水，仍然保存'
          : `导入 ${report.newCount} 笔`}
      </Button>
    </>
  );
  return (
    <Modal title={`${title}：${file.name}`} size="xl" footer={footer} onClose={onClose}>
      <Preview
        report={report}
        options={options}
        disabled={isPending}
        onChange={(changed) => send(file, { ...changed, preview: true })}
      />
      {isPending && <ProgressLine done={progress} />}
      <RefusalNotice error={error} />
    </Modal>
  );
}
