import { Heading, Image, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { urlOf } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { donorCalls, type UseReport } from '@/domain/finance/donor-calls';
import { dayLabel } from '@/domain/values/dates';
import { formatRatio, formatYuan } from '@/domain/values/money';
import { FigureStrip } from '@/ui/figure';
import { Paper, Printable } from '@/ui/printable';
import { usePublicOwner } from '@/ui/public-owner';
import { Empty, Loading } from '@/ui/states';

type PhotoUrl = (photoId: string) => string;

const shareOf = (ratio: number): string => (ratio < 0.001 ? '不到 0.1%' : ` ${formatRatio(ratio, 1)}`);

function ProjectPart({ project, photoUrl }: { project: UseReport['projects'][number]; photoUrl: PhotoUrl }): ReactNode {
  const { name, money, projectMoney, beneficiaryCount, schoolCount, serviceCount, results, photoIds } = project;
  const reach = [
    beneficiaryCount > 0 && `受益 ${beneficiaryCount} 人`,
    schoolCount > 0 && `${schoolCount} 所学校`,
    serviceCount > 0 && `服务 ${serviceCount} 人次`,
  ].filter(Boolean);
  return (
    <Stack as="section" gap={2} pt={4} borderTopWidth={1} breakInside="avoid">
      <Heading as="h2" size="lg">
        {name}
      </Heading>
      <Text>
        用了您的 <strong>{formatYuan(money)}</strong>
        {projectMoney > money && `，占项目支出 ${formatYuan(projectMoney)} 的${shareOf(money / projectMoney)}`}。
        {reach.length > 0 && `整个项目${reach.join('，')}。`}
      </Text>
      {results && (
        <Text whiteSpace="pre-wrap" color="fg.muted">
          {results}
        </Text>
      )}
      <SimpleGrid columns={{ base: 2, md: 3 }} gap={2} _empty={{ display: 'none' }}>
        {photoIds.map((id) => (
          <Image key={id} src={photoUrl(id)} alt={`${name}的照片`} aspectRatio={4 / 3} width="full" rounded="l2" />
        ))}
      </SimpleGrid>
    </Stack>
  );
}

export function Report({ report, photoUrl }: { report: UseReport; photoUrl: PhotoUrl }): ReactNode {
  const {
    foundationName,
    donorName,
    agreementName,
    date,
    givenMoney,
    overheadMoney,
    releasedMoney,
    leftMoney,
    funds,
    projects,
  } = report;
  const under = agreementName ? `按“${agreementName}”` : '';
  const opening =
    givenMoney <= 0
      ? `没有您${under}捐赠的记录，或捐赠已经全部退还。如有疑问，请联系我们。`
      : `您${under}捐赠的款物${projects.length > 0 ? '用在了这些地方' : '还没有用于项目'}。`;
  const pooled = funds.filter(({ share }) => share !== null);
  return (
    <Paper>
      <Text color="fg.muted">{foundationName}</Text>
      <Heading as="h1" size="2xl">
        捐赠使用报告
      </Heading>
      <Text>
        {donorName}：{givenMoney > 0 && '感谢您的支持。'}截至{dayLabel(date)}，{opening}
      </Text>
      {givenMoney > 0 && (
        <FigureStrip
          label="捐赠的去向"
          figures={[
            ['您捐赠了', formatYuan(givenMoney)],
            ['用于项目', formatYuan(Math.round((givenMoney - overheadMoney - releasedMoney - leftMoney) * 100) / 100)],
            overheadMoney !== 0 && ['管理和筹资', formatYuan(overheadMoney)],
            releasedMoney !== 0 && ['已解除限定', formatYuan(releasedMoney)],
            ['还未使用', formatYuan(leftMoney)],
          ]}
        />
      )}
      {pooled.map(({ id, name, share, ...fund }) => (
        <Text key={id} color="fg.muted">
          其中 {formatYuan(fund.givenMoney)} 进入{name ? `“${name}”` : '一项限定性资金'}
          ，与别的收入合在一起使用，占它全部收入的{shareOf(share ?? 0)}。
        </Text>
      ))}
      {pooled.length > 0 && (
        <Text color="fg.muted">合用的钱分不出哪一元是谁的，所以每笔支出按您当时在结余中所占的比例计算。</Text>
      )}
      {projects.map((project) => (
        <ProjectPart key={project.id} project={project} photoUrl={photoUrl} />
      ))}
      <Text color="fg.muted" fontSize="xs">
        {projects.length > 0 && '支出已扣除退款。'}本报告不是捐赠票据。
      </Text>
    </Paper>
  );
}

/** Opened from the link that a donor was given. */
export function SharedReportPage(): ReactNode {
  const token = useLocation().hash.slice(1, 101);
  const { data, error } = useQuery({ ...query(donorCalls.getSharedReport, { token }, { quiet: true }), ...ONCE });
  usePublicOwner(data?.foundationName);
  if (data)
    return (
      <Printable>
        <Report report={data} photoUrl={(photoId) => urlOf(donorCalls.getSharedPhoto, { token, photoId })} />
      </Printable>
    );
  return (
    <>
      <Heading as="h1" size="xl">
        捐赠使用报告
      </Heading>
      {error ? <Empty title={error.message} /> : <Loading />}
    </>
  );
}
