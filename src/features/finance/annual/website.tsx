import { Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { ANNUAL_REPORT } from '@/domain/finance/annual-records';
import { annualCalls, withdrawalFields, type ReportPreview } from '@/domain/finance/annual-report';
import { chinaTime } from '@/domain/values/dates';
import { CopyField } from '@/ui/controls/copy-field';
import { CommandDialog } from '@/ui/form/command-dialog';
import { PlainTable } from '@/ui/list/plain-table';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { TablePanel } from './table';

type Props = ReportPreview & { year: number };

const QUIET = { quiet: true };
const timeOf = (time: string): string => chinaTime(time).slice(0, 16);

function Buttons({ year, digest, isClosed, live }: Props): ReactNode {
  const verb = live ? '重新发布' : '发布';
  const publishing = (close: () => void): ReactNode => (
    <Confirm
      title={`${verb} ${year} 年度报告`}
      label={verb}
      action={() => request(annualCalls.publish, { year, digest }, QUIET)}
      onClose={close}
    >
      <Text>
        下面的各表会按现在的数字固定下来，任何人不用登录就能读到，其中有项目的名称和大额收款的单位。请先核对里面没有不该公开的内容。
      </Text>
    </Confirm>
  );
  const withdrawing = (close: () => void): ReactNode => (
    <CommandDialog
      title={`撤回 ${year} 年度报告`}
      label="撤回"
      danger
      note="网站最迟一分钟后读不到它。别人已经保存的副本收不回来。"
      fields={withdrawalFields}
      send={(values) => request(annualCalls.withdraw, { ...values, year }, QUIET)}
      onClose={close}
    />
  );
  return (
    <Flex gap={2}>
      {live && <DialogButton dialog={withdrawing}>撤回</DialogButton>}
      {isClosed && (!live || live.isReopened || live.outdated.length > 0) && (
        <DialogButton main dialog={publishing}>
          {verb}
        </DialogButton>
      )}
    </Flex>
  );
}

function Standing({ year, isClosed, live }: Props): ReactNode {
  if (!live)
    return (
      <Text color="fg.muted">
        {isClosed ? '还没有发布。' : `${year} 年的账结到 12 月之后才能发布。`}
        下面是网站会得到的内容：除了理事、监事、秘书长和法定代表人，个人都以代码表示。
      </Text>
    );
  return (
    <>
      {live.isReopened && (
        <Notice status="warning">发布之后这一年反结过账。网站上仍是发布时的数字，请结账后重新发布，或者撤回。</Notice>
      )}
      {live.outdated.length > 0 ? (
        <Notice status="warning">下面是现在的内容，这些表与网站上的不同：{live.outdated.join('、')}。</Notice>
      ) : (
        <Notice status="success">已经发布，与下面的内容相同。</Notice>
      )}
      <CopyField label="网站读取的地址" text={live.address} />
    </>
  );
}

export function WebsiteView(props: Props): ReactNode {
  const { tables, history } = props;
  return (
    <>
      <Panel title="在网站上公开" actions={useMay(ANNUAL_REPORT)('Publish') && <Buttons {...props} />}>
        <Stack gap={3}>
          <Standing {...props} />
          {history.length > 0 && (
            <PlainTable
              label="发布记录"
              items={history}
              columns={[
                { label: '发布', cell: ({ time, userName }) => `${timeOf(time)} ${userName}` },
                { label: '撤下', cell: ({ endTime, endUserName }) => endTime && `${timeOf(endTime)} ${endUserName}` },
                { label: '原因', cell: ({ reason }) => reason },
              ]}
            />
          )}
        </Stack>
      </Panel>
      {tables.map((table) => (
        <TablePanel
          key={table.key}
          table={{ ...table, rows: table.rows.map((row) => row.map((value) => ({ value }))) }}
        />
      ))}
    </>
  );
}
