import { chakra, SimpleGrid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { reconciliationCalls, type StatementOptions, type StatementReport } from '@/domain/finance/reconciliation';
import { statementColumns } from '@/domain/finance/statement-columns';
import { formatYuan } from '@/domain/values/money';
import { FigureStrip } from '@/ui/figure';
import { ColumnChoice, SheetChoice } from '@/ui/import/column-choice';
import { TrialButtons, TrialDialog, useFileTrial } from '@/ui/import/file-trial';
import { RowsGrid } from '@/ui/import/preview';
import { Notice, Notices } from '@/ui/states';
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
  const { report, options, onChange } = props;
  const { totals, closingBalance, problems, sample, missingColumns } = report;
  return (
    <>
      <SheetChoice {...props} onPick={(sheet) => onChange({ accountId: options.accountId, sheet })} />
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
            report.correctedCount > 0 && ['其中更正方向', `${report.correctedCount} 笔`],
            ['收入', formatYuan(totals.in)],
            ['支出', formatYuan(totals.out)],
            totals.neutral !== 0 && ['不计收支', formatYuan(totals.neutral)],
            closingBalance !== null && ['期末余额', formatYuan(closingBalance)],
          ]}
        />
      )}
      <Notices texts={report.warnings} />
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

const changesOf = ({ newCount, correctedCount }: StatementReport): string =>
  [(newCount > 0 || correctedCount === 0) && `导入 ${newCount} 笔`, correctedCount > 0 && `更正 ${correctedCount} 笔`]
    .filter(Boolean)
    .join('，');

function verbOf(report: StatementReport): string {
  const { newCount, correctedCount, existCount, isRepeat } = report;
  return newCount + correctedCount === 0 && existCount > 0 && !isRepeat ? '没有新流水，仍然保存' : changesOf(report);
}

type ImportProps = { account: Account; onImported: () => void; onClose: () => void };

export function ImportStatement({ account, onImported, onClose }: ImportProps): ReactNode {
  const trial = useFileTrial(reconciliationCalls.importStatement, (report) => {
    if (!report.imported) return;
    toastSuccess(`已${changesOf(report)}，自动匹配 ${report.matchedCount} 笔`);
    onImported();
    onClose();
  });
  const { shown, send, progress } = trial;
  const footer = shown && (
    <TrialButtons
      trial={trial}
      verb={verbOf(shown.report)}
      isSound={!shown.report.isRepeat && shown.report.rowCount > 0 && shown.report.problems.length === 0}
      onImport={() => send('Import', shown.options)}
    />
  );
  return (
    <TrialDialog
      {...{ trial, footer, onClose }}
      title={`导入“${account.name}”的对账单`}
      intro="网银、支付宝或微信导出的明细，不用整理，原样上传。与以前导入的有重叠也没关系。确认之前不会写入。"
      zone={{ label: '选择对账单', hint: 'Excel 或 CSV，不超过 50 MB' }}
      onFile={(file) => send('Preview', { accountId: account.id }, file)}
    >
      {shown && (
        <Preview {...shown} disabled={progress !== undefined} onChange={(changed) => send('Preview', changed)} />
      )}
    </TrialDialog>
  );
}
