import { Button, Link } from '@chakra-ui/react';
import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Navigate } from 'react-router-dom';
import { urlOf } from '@/api/client';
import { callsOf } from '@/domain/records/calls';
import { fieldOf, takesBatches, type Declaration } from '@/domain/records/declaration';
import { SubmitImport } from '../approval/submit-batch';
import { Check } from '../controls/controls';
import { Modal } from '../modal';
import { Empty, Notice } from '../states';
import { TrialButtons, TrialDialog, useFileTrial } from './file-trial';
import { FailedRowsLink, failuresIn, hasSubmittable, HeldBack, importedIn, Preview } from './preview';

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
  const trial = useFileTrial(calls.import);
  const [skipInvalid, setSkipInvalid] = useState(false);
  const { shown } = trial;
  const title = `导入${record.label}`;
  const failed = shown ? failuresIn(shown.report) : 0;

  if (shown && trial.isImported) {
    const { report } = shown;
    if (resultPath) return <Navigate to={resultPath.replace(':reportName', report.reportName)} />;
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

  const needs = record.import?.needs.map((name) => fieldOf(record, name).label).join('、');
  const intro = (
    <>
      直接用您现有的表格就可以，只要有{needs}这几列，顺序不限。也可以
      <Link href={urlOf(calls.downloadTemplate, {})} download variant="underline">
        下载模板
      </Link>
      填写。上传后会先预览，确认之前不会写入。
    </>
  );
  const hasFresh = Boolean(shown?.report.counts.Inserted) || Boolean(shown?.report.counts.Updated);
  const footer = shown && (
    <>
      {failed > 0 && hasFresh && (
        <Check me="auto" checked={skipInvalid} onChange={setSkipInvalid}>
          跳过有问题的 {failed} 行，导入其余的
        </Check>
      )}
      <TrialButtons
        trial={trial}
        verb={importedIn(shown.report)}
        isSound={hasFresh && (failed === 0 || skipInvalid)}
        onImport={() => trial.send('Import', { ...shown.options, skipInvalid })}
      />
    </>
  );
  return (
    <TrialDialog
      {...{ trial, title, intro, footer, onClose }}
      zone={{ label: '选择表格', hint: 'Excel 或 CSV，不超过 50 MB、20 万行' }}
      onFile={(file) => (setSkipInvalid(false), trial.send('Preview', { ...into }, file))}
    >
      {shown && (
        <Preview
          {...shown}
          record={record}
          disabled={trial.progress !== undefined}
          onChange={(changed) => trial.send('Preview', { ...changed, ...into })}
        />
      )}
    </TrialDialog>
  );
}
