import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { ONCE, query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { projectCalls } from '@/domain/projects/calls';
import { project, projectResult } from '@/domain/projects/project';
import { pathTo } from '@/ui/feature';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton, Page } from '@/ui/page';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Loaded } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { FilingForm } from './filing-form';

const RESULT: Section<typeof projectResult> = {
  of: projectResult,
  title: '成果与公开信息',
  names: ['projectId', 'coverImage', 'publicSummary', 'resultContent', 'remark'],
};

const PUBLISHING = (
  <>
    <LinkButton quiet to="/project/externalProjectWebInfo/list">
      公开外部项目
    </LinkButton>
    <LinkButton quiet to="/project/internalProjectWebInfo/list">
      公开内部项目
    </LinkButton>
  </>
);

export const List = (): ReactNode => (
  <ListPage
    record={projectResult}
    actions={PUBLISHING}
    columns={['caption', 'beneficiaryCount', 'serviceCount', 'publicSummary', 'creatorUserId', 'creationTime']}
  />
);

export const Form = (): ReactNode => (
  <FilingForm record={projectResult} description="项目设为公开后，封面、简介和成果会出现在网站上。">
    <Inputs {...RESULT} />
  </FilingForm>
);

export const RecordFacts = (): ReactNode => (
  <Facts {...RESULT} names={['beneficiaryCount', 'schoolCount', 'serviceCount', ...RESULT.names]} />
);

export const Detail = (): ReactNode => (
  <RecordPage record={projectResult}>
    <RecordFacts />
  </RecordPage>
);

/** Opens the project's results, or starts them. */
export function OfProject(): ReactNode {
  const projectId = String(readId(project, useParams().projectId));
  const basics = useQuery({ ...query(projectCalls.getBasicDetail, { projectId }, { quiet: true }), ...ONCE });
  return (
    <Page narrow>
      <Loaded query={basics}>
        {({ result }) => (
          <Navigate
            replace
            to={
              result
                ? pathTo(pathsOf(projectResult).edit, result.id)
                : `${pathsOf(projectResult).create}?projectId=${projectId}`
            }
          />
        )}
      </Loaded>
    </Page>
  );
}
