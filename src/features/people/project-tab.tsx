import { Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { beneficiary } from '@/domain/people/beneficiary';
import { enrolment, enrolmentCalls } from '@/domain/people/enrolment';
import { serviceRecord } from '@/domain/people/service-record';
import { callsOf } from '@/domain/records/calls';
import { auditPhases } from '@/domain/terms/approval';
import type { ProjectTabProps } from '@/ui/feature';
import { Figure } from '@/ui/figure';
import { LinkButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { ImportButton } from './import-button';
import { ADD_EXISTING_PATH } from './paths';

export function ProjectPeople({ projectId, isLive }: ProjectTabProps): ReactNode {
  const [may, mayServe] = [useMay(enrolment), useMay(serviceRecord)];
  const reached = useQuery(
    query(enrolmentCalls.getReach, { projectId }, { alsoOn: [beneficiary.service, serviceRecord.service] }),
  );
  const waiting = useQuery(query(callsOf(enrolment).getSummary, { projectId })).data?.counts;
  const [enrolled, served] = [
    `${pathsOf(enrolment).list}?projectId=${projectId}`,
    `${pathsOf(serviceRecord).list}?projectId=${projectId}`,
  ];
  return (
    <Stack gap={4}>
      <Loaded query={reached}>
        {({ beneficiaryCount, schoolCount, serviceCount }) => (
          <Flex gap={3} wrap="wrap">
            <Figure label="受益人数" to={`${enrolled}&isReached=true&beneficiaryType=Beneficiary`}>
              {beneficiaryCount}
            </Figure>
            <Figure label="受益学校" to={`${enrolled}&isReached=true&beneficiaryType=School`}>
              {schoolCount}
            </Figure>
            <Figure label="服务人次" to={`${served}&auditPhase=Approved`}>
              {serviceCount}
            </Figure>
            {(['Draft', 'Reviewing'] as const).map(
              (phase) =>
                waiting?.[phase] !== undefined && (
                  <Figure key={phase} label={`入选${auditPhases[phase]}`} to={`${enrolled}&auditPhase=${phase}`}>
                    {waiting[phase]}
                  </Figure>
                ),
            )}
          </Flex>
        )}
      </Loaded>
      <Text color="fg.muted">只计已通过审批的记录。一个人得到三次服务，算 1 人、3 人次。</Text>
      {isLive && (
        <Flex gap={2} wrap="wrap">
          <ImportButton projectId={projectId} />
          {may('Create') && (
            <LinkButton quiet to={`${ADD_EXISTING_PATH}?projectId=${projectId}`}>
              添加已有的受益人
            </LinkButton>
          )}
          {mayServe('Create') && (
            <LinkButton quiet to={`${pathsOf(serviceRecord).create}?projectId=${projectId}`}>
              记录服务
            </LinkButton>
          )}
        </Flex>
      )}
    </Stack>
  );
}
