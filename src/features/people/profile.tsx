import { Badge, Box, Circle, Flex, SimpleGrid, Spacer, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { School, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { beneficiary, beneficiaryCalls, type Beneficiary } from '@/domain/people/beneficiary';
import { enrolment, MOST_AT_ONCE, type Enrolment } from '@/domain/people/enrolment';
import { schoolTypes, sexes } from '@/domain/people/enums';
import { AGE_OF_CONSENT } from '@/domain/people/person-rules';
import { serviceCalls, serviceRecord, type ServiceRecord } from '@/domain/people/service-record';
import { callsOf } from '@/domain/records/calls';
import { toYuan } from '@/domain/values/money';
import { pathTo } from '@/ui/feature';
import { LinkButton, Panel, TextLink } from '@/ui/page';
import { ErasurePanel } from '@/ui/record/erasure-panel';
import { Fact, Facts } from '@/ui/record/facts';
import { Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { Money, PhaseBadge } from '@/ui/values';
import { useIsStaff, useMay, useViewer } from '@/ui/viewer';
import { ADD_EXISTING_PATH, servePath } from './paths';
import { BANK, CONSENT, FAMILY, HOME, IDENTITY, SCHOOL, SCHOOL_CONTACT } from './sections';

function Summary({
  person,
  enrolments,
  services,
}: {
  person: Beneficiary;
  enrolments?: Enrolment[];
  services?: ServiceRecord[];
}): ReactNode {
  const { beneficiaryType, sex, age, schoolType, titles, grade, regionName } = person;
  const isSchool = beneficiaryType === 'School';
  const given = services?.filter(({ isApproved }) => isApproved);
  const fen = given?.reduce((sum, { money }) => sum + Math.round((money ?? 0) * 100), 0);
  const who = [
    sex && sexes[sex],
    age !== null && `${age} 岁`,
    titles.nation,
    schoolType && schoolTypes[schoolType],
    titles.schoolId,
    grade,
  ];
  const marks = [
    [age !== null && age < AGE_OF_CONSENT, `未满 ${AGE_OF_CONSENT} 周岁`, 'purple'],
    [person.isEnjoyTheSubsistenceAllowancePolicy, '低保', 'blue'],
    [person.isEnjoyOtherSalvation, '其他救助', 'blue'],
    [person.isRelatedParty, '有利害关系', 'orange'],
    [!isSchool && !person.consentDate && !person.erasedDate, '还没有取得同意', 'red'],
    [!isSchool, person.allowPublicity ? '同意公开' : '不得公开姓名和照片', person.allowPublicity ? 'green' : 'gray'],
  ] as const;
  const figures = [
    ['参与项目', enrolments?.filter(({ isApproved }) => isApproved).length],
    ['获得服务', given && `${given.length} 次`],
    ['累计资助', fen !== undefined && <Money key="money" yuan={toYuan(fen)} />],
  ] as const;
  return (
    <Panel>
      <Flex gap={4} align="center">
        <Circle size={14} bg="brand.subtle" color="brand.fg">
          {isSchool ? <School /> : <UserRound />}
        </Circle>
        <Stack gap={1} minW={0}>
          <Text fontSize="md" fontWeight="medium">
            {who.filter(Boolean).join(' · ')}
          </Text>
          <Text color="fg.muted">{regionName}</Text>
          <Flex gap={2} wrap="wrap">
            {marks.map(
              ([isShown, label, colour]) =>
                isShown && (
                  <Badge key={label} colorPalette={colour}>
                    {label}
                  </Badge>
                ),
            )}
          </Flex>
        </Stack>
      </Flex>
      <SimpleGrid as="dl" columns={3} gap={3} mt={4} px={4} py={3} bg="bg.subtle" rounded="l2">
        {figures.map(([label, figure]) => (
          <Fact key={label} label={label}>
            <Span fontSize="lg" fontWeight="semibold">
              {figure === undefined || figure === false ? '—' : figure}
            </Span>
          </Fact>
        ))}
      </SimpleGrid>
    </Panel>
  );
}

/** One project, with the services given in it, latest first. */
function Involvement({ place, services }: { place: Enrolment; services: ServiceRecord[] }): ReactNode {
  const { id, titles, auditPhase, joinDate, exitDate, isApproved } = place;
  const today = useToday();
  const { erasedDate } = useShown(beneficiary).dto;
  const mayServe = useMay(serviceRecord)('Create') && !erasedDate && isApproved && (exitDate ?? today) >= today;
  return (
    <Box as="li">
      <Flex align="center" gap={2} wrap="wrap">
        <TextLink to={pathTo(pathsOf(enrolment).detail, id)} fontWeight="medium">
          {titles.projectId}
        </TextLink>
        <PhaseBadge phase={auditPhase} />
        <Spacer />
        {mayServe && (
          <LinkButton quiet size="xs" to={servePath(place)}>
            记录服务
          </LinkButton>
        )}
      </Flex>
      <Text color="fg.muted" fontSize="xs">
        {[
          `${joinDate} 加入`,
          exitDate && `${exitDate} 退出`,
          titles.organizationUnitId && `由${titles.organizationUnitId}服务`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </Text>
      <Stack
        as="ol"
        gap={3}
        mt={3}
        ms={1}
        ps={4}
        borderStartWidth={2}
        borderColor="border.muted"
        _empty={{ display: 'none' }}
      >
        {services.map((service) => (
          <Box as="li" key={service.id}>
            <Flex align="center" gap={2} wrap="wrap">
              <TextLink to={pathTo(pathsOf(serviceRecord).detail, service.id)}>
                {service.serviceDate} {service.titles.serviceType}
              </TextLink>
              {!service.isApproved && <PhaseBadge phase={service.auditPhase} />}
              <Spacer />
              {service.money !== null && <Money yuan={service.money} />}
            </Flex>
            <Text color="fg.muted" lineClamp={2}>
              {service.content}
            </Text>
          </Box>
        ))}
      </Stack>
    </Box>
  );
}

export function RecordFacts(): ReactNode {
  const { dto: person } = useShown(beneficiary);
  const [may, mayEnrol, mayServe] = [useMay(beneficiary), useMay(enrolment), useMay(serviceRecord)];
  const [isStaff, { user }] = [useIsStaff(), useViewer()];
  const isOwn = isStaff || person.creatorUserId === user.id;
  const beneficiaryId = person.id;
  const enrolments = useQuery({
    ...query(callsOf(enrolment).getAll, { beneficiaryId, maxResultCount: MOST_AT_ONCE }),
    enabled: mayEnrol('List'),
  }).data?.items;
  const services = useQuery({ ...query(serviceCalls.getOfBeneficiary, { beneficiaryId }), enabled: mayServe('List') })
    .data?.items;
  const { erasedDate, beneficiaryType } = person;
  const sections = beneficiaryType === 'School' ? [SCHOOL, SCHOOL_CONTACT] : [IDENTITY, CONSENT, HOME, FAMILY];
  const joining = mayEnrol('Create') && isOwn && !erasedDate && (
    <LinkButton quiet size="xs" to={`${ADD_EXISTING_PATH}?beneficiaryId=${beneficiaryId}`}>
      加入项目
    </LinkButton>
  );
  return (
    <>
      {erasedDate && <Notice status="info">个人信息已于 {erasedDate} 抹除。</Notice>}
      <Summary person={person} enrolments={enrolments} services={services} />
      {enrolments && (
        <Panel title="项目与服务" actions={joining}>
          {enrolments.length === 0 && <Text color="fg.muted">还没有加入任何项目。</Text>}
          <Stack as="ul" gap={5}>
            {enrolments.map((place) => (
              <Involvement
                key={place.id}
                place={place}
                services={services?.filter(({ enrolmentId }) => enrolmentId === place.id) ?? []}
              />
            ))}
          </Stack>
        </Panel>
      )}
      {!erasedDate &&
        [...sections, ...(BANK.names.some((name) => person[name]) ? [BANK] : [])].map((section) => (
          <Facts key={section.title} {...section} names={section.names.filter((name) => name !== 'realName')} />
        ))}
      <ErasurePanel
        name={person.realName ?? ''}
        proof={{ label: '编号', text: person.code ?? '' }}
        isOffered={may('Erase') && !erasedDate && beneficiaryType !== 'School'}
        send={(code) => request(beneficiaryCalls.erase, { id: beneficiaryId, code }, { quiet: true })}
      >
        抹除后只留下编号、服务的日期和金额。付给本人的支出也会隐去收款方。项目的人数、合计和审批的封印不受影响。
      </ErasurePanel>
    </>
  );
}
