import { Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CODE_NOTE } from '@/domain/finance/audit-pack';
import { statementNames } from '@/domain/finance/books';
import { financePages } from '@/domain/finance/pages';
import type { AuditScope } from '@/domain/identity/engagement';
import { dayLabel } from '@/domain/values/dates';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

const VIEWS = { ...statementNames, Trial: '科目余额表', General: '总账', Lines: '明细账', Vouchers: '凭证' };

function Year({ year }: { year: number }): ReactNode {
  return (
    <Panel
      title={`${year} 年度`}
      actions={<LinkButton to={`${financePages.auditPack.url}?year=${year}`}>抽样并下载审计包</LinkButton>}
    >
      <Flex gap={2} wrap="wrap">
        {Object.entries(VIEWS).map(([view, label]) => (
          <LinkButton quiet key={view} to={`${financePages.books.url}?year=${year}&view=${view}`}>
            {label}
          </LinkButton>
        ))}
        <LinkButton quiet to={`${financePages.annualReport.url}?year=${year}`}>
          年度报告
        </LinkButton>
        <LinkButton quiet to={`${financePages.budgetUse.url}?year=${year}`}>
          预算执行
        </LinkButton>
      </Flex>
    </Panel>
  );
}

export function AuditorHome({ years, endDate }: AuditScope): ReactNode {
  const { user, tenant } = useViewer();
  const until = endDate && dayLabel(endDate);
  return (
    <Page
      narrow
      title={`${user.fullName}，您好`}
      description={years.length > 0 && `${tenant.name}委托您审计，可以查阅至 ${until}。`}
    >
      {years.toReversed().map((year) => (
        <Year key={year} year={year} />
      ))}
      {years.length > 0 ? (
        <Text color="fg.muted">点报表上的数字可以看到凭证，凭证下面是它的审批、附件和银行流水。{CODE_NOTE}</Text>
      ) : (
        <Panel>
          <Empty
            title={until ? `审计委托已于 ${until}到期` : '还没有审计委托'}
            hint="请基金会的财务或秘书长在“审计委托”里写明年度和期限，之后就能查阅账簿。"
          />
        </Panel>
      )}
    </Page>
  );
}
