import { Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ComponentType, ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { importResults } from '@/domain/files/imports';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { SubmitImport } from '../approval/submit-batch';
import { LinkButton, Page, Panel } from '../page';
import { Loaded, Notice, Notices } from '../states';
import { Counts, FailedRowsLink, failuresIn, HeldBack, importedIn, RowsGrid } from './preview';

const MOST_ROWS = 1000;

/** What an import did with each row. */
export function ImportResult({
  record,
  listPath,
  reportName,
}: {
  record: Declaration;
  listPath: string;
  reportName: string;
}): ReactNode {
  const result = useQuery(query(callsOf(record).getImportResult, { reportName }, { quiet: true }));
  const navigate = useNavigate();
  const maySubmit = Boolean(result.data?.draftCount);
  const actions = (
    <>
      <LinkButton quiet={maySubmit} to={listPath}>
        查看{record.label}列表
      </LinkButton>
      {maySubmit && <SubmitImport record={record} reportName={reportName} onDone={() => void navigate(listPath)} />}
    </>
  );
  return (
    <Page narrow actions={actions}>
      <Loaded query={result}>
        {(report) => (
          <>
            <Panel>
              <Stack gap={4}>
                <Notice status={report.imported ? 'success' : 'warning'}>
                  {report.imported ? `已${importedIn(report)}。` : '这次没有导入任何记录。'}
                </Notice>
                <Counts report={report} isResult />
                <Notices texts={report.warnings} />
                <HeldBack report={report} />
              </Stack>
            </Panel>
            {report.rows.length > 0 && (
              <Panel
                title={`没有导入的行${report.rows.length > MOST_ROWS ? `（前 ${MOST_ROWS} 行）` : ''}`}
                actions={failuresIn(report) > 0 && <FailedRowsLink record={record} report={report} />}
              >
                <RowsGrid
                  label="没有导入的行"
                  headers={['行', '结果', '原因']}
                  rows={report.rows
                    .slice(0, MOST_ROWS)
                    .map((row) => [row.rowNo, importResults[row.result], row.message])}
                />
              </Panel>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

export function importResultPage(record: Declaration, listPath: string): ComponentType {
  return function ImportResultPage() {
    return <ImportResult record={record} listPath={listPath} reportName={useParams().reportName ?? ''} />;
  };
}
