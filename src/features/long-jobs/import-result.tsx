import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { areaRecords } from '@/domain/catalog/areas';
import { pathsOf } from '@/domain/pages/page';
import { ImportResult } from '@/ui/import/result-page';
import { Page } from '@/ui/page';
import { Empty } from '@/ui/states';

/** For someone who left the dialog in which the import would have shown it. */
export function ImportResultOfJob(): ReactNode {
  const [params] = useSearchParams();
  const record = areaRecords.find(({ name }) => name === params.get('type'));
  if (record)
    return <ImportResult record={record} listPath={pathsOf(record).list} reportName={params.get('reportName') ?? ''} />;
  return (
    <Page narrow>
      <Empty title="找不到这次导入" hint="请从后台任务里打开它的结果。" />
    </Page>
  );
}
