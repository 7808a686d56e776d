import { Button, Link, Text } from '@chakra-ui/react';
import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Navigate } from 'react-router-dom';
import { urlOf } from '@/api/client';
import type { ImportOptions } from '@/domain/files/imports';
import { callsOf } from '@/domain/records/calls';
import { fieldOf, takesBatches, type Declaration } from '@/domain/records/declaration';
import { SubmitImport } from '../approval/submit-batch';
import { Check } from '../controls/controls';
import { DropZone, ProgressLine } from '../controls/drop-zone';
import { Modal } from '../modal';
import { QuietButton } from '../page';
import { Empty, Notice, RefusalNotice } from '../states';
import { FailedRowsLink, failuresIn, hasSubmittable, HeldBack, importedIn, Preview } from './preview';
import { useFileTrial } from './use-file-trial';

/** Choose a file, see what it would do, then import it. */
export function ImportWizard({
  record,
  resultPath,
  into,
  onClose,
}: {
  record: Declaration;
  resultPath?: string;
  /** Sent with the file: what the rows are imported into. */
  into?: Record<string, string>;
  onClose: () => void;
}): ReactNode {
  const calls = callsOf(record);
  const { shown, isPending, progress, error, ...trial } = useFileTrial(calls.import);
  const [skipInvalid, setSkipInvalid] = useState(false);
  const send = (file: File, options: ImportOptions): void => trial.send(file, { ...options, ...into });
  const title = `导入${record.label}`;

  if (!shown) {
    const needs = record.import?.needs.map((name) => fieldOf(record, name).label).join('、');
    return (
      <Modal title={title} size="lg" onClose={onClose}>
        <Text>
          直接用您现有的表格就可以，只要有{needs}这几列，顺序不限。也可以
          <Link href={urlOf(calls.downloadTemplate, {})} download variant="underline">
            下载模板
          </Link>
          填写。上传后会先预览，确认之前不会写入。
        </Text>
        <DropZone
          label="选择表格"
          hint="Excel 或 CSV，不超过 50 MB、20 万行"
          progress={isPending ? progress : undefined}
          onFiles={([file]) => file && send(file, { preview: true })}
        />
        <RefusalNotice error={error} />
      </Modal>
    );
  }

  const { file, options, report } = shown;
  const [fresh, failed] = [(report.counts.Inserted ?? 0) + (report.counts.Updated ?? 0), failuresIn(report)];
  if (report.imported && resultPath) return <Navigate to={resultPath.replace(':reportName', report.reportName)} />;
  if (report.imported) {
    return (
      <Modal title={title} size="lg" onClose={onClose} footer={<Button onClick={onClose}>完成</Button>}>
        <Empty
          icon={CircleCheck}
          title={`已${importedIn(report)}`}
          hint={record.approval && '它们现在是草稿，可以现在提交审批，也可以核对后在列表中勾选提交。'}
        >
          {takesBatches(record) && hasSubmittable(report) && (
            <SubmitImport record={record} reportName={report.reportName} onDone={onClose} />
          )}
          {failed > 0 && <FailedRowsLink record={record} report={report} />}
        </Empty>
        {Boolean(report.heldBack?.length) && <Notice status="warning">{report.warnings.at(-1)}</Notice>}
        <HeldBack report={report} />
      </Modal>
    );
  }

  const startOver = (): void => {
    setSkipInvalid(false);
    trial.startOver();
  };
  const footer = (
    <>
      {failed > 0 && fresh > 0 && (
        <Check me="auto" checked={skipInvalid} onChange={setSkipInvalid}>
          跳过有问题的 {failed} 行，导入其余的
        </Check>
      )}
      <QuietButton disabled={isPending} onClick={startOver}>
        换一个文件
      </QuietButton>
      <Button
        disabled={isPending || fresh === 0 || (failed > 0 && !skipInvalid)}
        onClick={() => send(file, { ...options, preview: false, skipInvalid })}
      >
        {importedIn(report)}
      </Button>
    </>
  );
  return (
    <Modal title={`${title}：${file.name}`} size="xl" onClose={onClose} footer={footer}>
      <Preview
        record={record}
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
