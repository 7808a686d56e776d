import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { projectChange } from '@/domain/projects/change';
import type { ProjectType } from '@/domain/projects/enums';
import type { Dto } from '@/domain/records/declaration';
import { commandsIn, statusQuery } from '@/ui/approval/status';
import { pathTo } from '@/ui/feature';
import { DeclaredInput, FieldGrid } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton, Panel } from '@/ui/page';
import { Comparison } from '@/ui/record/comparison';
import { Facts } from '@/ui/record/facts';
import { useRecordId, useShown } from '@/ui/use-record';
import { FilingForm, ProjectInput } from './filing-form';
import { ProjectFact } from './parts';
import { copyPaths } from './paths';
import { VersionFiles } from './version-files';

type Change = Dto<typeof projectChange>;

const typeOf = ({ targetInternalProjectId }: Change): ProjectType =>
  targetInternalProjectId ? 'Internal' : 'External';
const copyIdOf = (change: Change): string => change.targetInternalProjectId ?? change.targetExternalProjectId ?? '';
const copyPathOf = (change: Change): string =>
  `${pathTo(copyPaths[typeOf(change)], copyIdOf(change))}?change=${change.id}`;

export const List = (): ReactNode => (
  <ListPage
    record={projectChange}
    columns={['displayName', 'auditPhase', 'sourceProjectId', 'changeTypes', 'changeDate', 'code']}
    moreColumns={['organizationUnitId', 'creatorUserId']}
    filters={['changeDate', 'changeTypes', 'projectName', 'orgName']}
  />
);

function Fields(): ReactNode {
  return (
    <FieldGrid title="变更申请">
      <ProjectInput name="sourceProjectId" filing="Change" disabled={useFormState().dto !== undefined} />
      {['displayName', 'changeDate', 'reason', 'remark'].map((name) => (
        <DeclaredInput key={name} name={name} />
      ))}
    </FieldGrid>
  );
}

const TO_THE_COPY = { label: '下一步：修改项目内容', to: (dto: Dto) => copyPathOf(dto as Change) };

export function Form(): ReactNode {
  return (
    <FilingForm record={projectChange} next={useRecordId(projectChange) === undefined ? TO_THE_COPY : undefined}>
      <Fields />
    </FilingForm>
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(projectChange);
  const status = useQuery(statusQuery(projectChange, dto.id)).data;
  const edit = status && commandsIn(status).includes('Update') && (
    <LinkButton quiet size="xs" to={copyPathOf(dto)}>
      修改项目内容
    </LinkButton>
  );
  return (
    <>
      <Facts
        of={projectChange}
        title="变更申请"
        names={['changeTypes', 'changeDate', 'reason', 'remark']}
        lead={<ProjectFact of={projectChange} name="sourceProjectId" projectType={typeOf(dto)} />}
      />
      <Panel title="前后对比" actions={edit}>
        {dto.diff?.length ? <Comparison diff={dto.diff} /> : <Text color="fg.muted">还没有改动项目的任何内容。</Text>}
      </Panel>
      <VersionFiles type={typeOf(dto)} id={copyIdOf(dto)} title="新版本的附件" />
    </>
  );
}
