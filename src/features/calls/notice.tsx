import { Button, Input, Link, List, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { applicantCalls, callApplication, ownLink } from '@/domain/calls/application';
import { getCallNotice, type CallNotice } from '@/domain/calls/notice';
import { openCall } from '@/domain/calls/open-call';
import { pathsOf } from '@/domain/pages/page';
import { formatYuan } from '@/domain/values/money';
import { Labelled } from '@/ui/controls/controls';
import { FigureStrip } from '@/ui/figure';
import { PlainTable } from '@/ui/list/plain-table';
import { LinkButton, Page, Panel } from '@/ui/page';
import { setPreference } from '@/ui/preferences';
import { usePublicOwner } from '@/ui/public-owner';
import { Loaded, Notice, RefusalNotice } from '@/ui/states';
import { readId } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { tokenKey } from './guest';
import { timeOf } from './notice-facts';
import { NOTICE_STAGE } from './statuses';

// The public page of a call. People come back to the link that they were sent, so it leads on to their application.

function Start({ call, tenantId }: { call: CallNotice; tenantId: number }): ReactNode {
  const navigate = useNavigate();
  const [displayName, setName] = useState('');
  const [earlier] = useState(() => localStorage.getItem(tokenKey(call.id)));
  const start = useMutation({
    mutationFn: () => request(applicantCalls.start, { tenantId, openCallId: call.id, displayName }, { quiet: true }),
    onSuccess({ accessToken }) {
      localStorage.setItem(tokenKey(call.id), accessToken);
      void navigate(ownLink(accessToken));
    },
  });
  return (
    <Panel title="申请">
      <Stack
        as="form"
        gap={4}
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate();
        }}
      >
        {earlier && (
          <Notice status="warning">
            这台设备上已经有一份申请，请
            <Link href={ownLink(earlier)} display="inline" variant="underline" color="inherit">
              接着填写或查看它
            </Link>
            。要替另一家机构申请，请先保存好它的链接。
          </Notice>
        )}
        <Labelled label="机构名称" hint="按登记证书填写。不用注册，可以分几次填完。" maxW="md" required>
          <Input autoComplete="organization" value={displayName} onChange={({ target }) => setName(target.value)} />
        </Labelled>
        <RefusalNotice error={start.error} />
        <Button type="submit" size="lg" alignSelf={{ sm: 'start' }} loading={start.isPending}>
          开始申请
        </Button>
        <Text color="fg.muted">
          已经是{call.foundationName}的伙伴？请
          <Link
            href={pathsOf(callApplication).list}
            display="inline"
            variant="underline"
            onClick={() => setPreference('tenantId', String(tenantId))}
          >
            登录后申请
          </Link>
          ，机构资料不用再填。没有中选的机构，联系方式和文件在出结果 {call.keepDays} 天后抹除。
        </Text>
      </Stack>
    </Panel>
  );
}

function Winners({ winners }: { winners: NonNullable<CallNotice['winners']> }): ReactNode {
  return (
    <Panel title="资助名单">
      <PlainTable
        label="资助名单"
        items={winners.map((winner, id) => ({ id, winner }))}
        empty="这次没有资助任何申请。"
        columns={[
          { label: '机构', cell: ({ winner }) => winner.organizationName },
          { label: '项目', cell: ({ winner }) => winner.projectName },
          { label: '资助金额', alignEnd: true, cell: ({ winner }) => <Money yuan={winner.money} /> },
        ]}
      />
    </Panel>
  );
}

function Shown({ call, tenantId }: { call: CallNotice; tenantId: number }): ReactNode {
  const { stage, startTime, resultDate, files, winners } = call;
  const earlier = localStorage.getItem(tokenKey(call.id));
  return (
    <>
      {stage === 'Cancelled' && <Notice status="warning">这次征集已经取消：{call.cancelReason}</Notice>}
      {earlier && (
        <LinkButton size="lg" to={ownLink(earlier)}>
          打开我的申请
        </LinkButton>
      )}
      {winners && <Winners winners={winners} />}
      <Panel>
        <Stack gap={4}>
          <FigureStrip
            label="金额和时间"
            figures={[
              ['资助总额', formatYuan(call.potMoney)],
              ['每项最多', formatYuan(call.maxMoney)],
              stage === 'Upcoming' && ['开始（北京时间）', timeOf(startTime)],
              ['截止（北京时间）', timeOf(call.deadline)],
              resultDate !== null && !winners && ['预计公布', resultDate],
            ]}
          />
          <Text fontSize="md" lineHeight="tall" whiteSpace="pre-line" overflowWrap="anywhere">
            {call.content}
          </Text>
          {files.map(({ fileName, url }) => (
            <Link key={url} href={url} variant="underline" overflowWrap="anywhere">
              {fileName}
            </Link>
          ))}
        </Stack>
      </Panel>
      <Panel title="要准备的材料">
        <List.Root ps={5}>
          {['登记证书的照片或扫描件', ...call.papers].map((name) => (
            <List.Item key={name}>{name}</List.Item>
          ))}
        </List.Root>
      </Panel>
      <Panel title="评分标准">
        <List.Root ps={5}>
          {call.criteria.map(({ name, weight }) => (
            <List.Item key={name}>
              {name}（{weight}%）
            </List.Item>
          ))}
        </List.Root>
      </Panel>
      {stage === 'Accepting' && <Start call={call} tenantId={tenantId} />}
    </>
  );
}

export function NoticePage(): ReactNode {
  const [search] = useSearchParams();
  const [id, tenantId] = [String(readId(openCall, search.get('id') ?? '')), Number(search.get('t')) || 1];
  const notice = useQuery(query(getCallNotice, { id, tenantId }, { quiet: true }));
  const call = notice.data;
  usePublicOwner(call?.foundationName, call?.displayName);
  return (
    <Page title={call?.displayName} actions={call && NOTICE_STAGE.cell({ status: call.stage })}>
      <Loaded query={notice}>{(reply) => <Shown call={reply} tenantId={tenantId} />}</Loaded>
    </Page>
  );
}
