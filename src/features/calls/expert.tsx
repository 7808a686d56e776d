import { Flex, Stack, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { reviewCalls, type ExpertDesk } from '@/domain/calls/experts';
import { Check, toggled } from '@/ui/controls/controls';
import { PlainTable } from '@/ui/list/plain-table';
import { Confirm, DialogButton } from '@/ui/modal';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { usePublicOwner } from '@/ui/public-owner';
import { Empty, Loaded, Notice } from '@/ui/states';
import { hasLapsed, useAsGuest } from './guest';
import { Sheet } from './review-sheet';
import { REVIEW_STATUS } from './statuses';

function Declaration({ undeclared }: Pick<ExpertDesk, 'undeclared'>): ReactNode {
  const [conflictIds, setConflictIds] = useState<string[]>([]);
  const names = undeclared.flatMap(({ id, name }) => (conflictIds.includes(id) ? [name] : []));
  const confirming = (onClose: () => void): ReactNode => (
    <Confirm
      title="利益冲突声明"
      label="确认声明"
      size="sm"
      action={() =>
        request(reviewCalls.declare, { seenIds: undeclared.map(({ id }) => id), conflictIds }, { quiet: true })
      }
      onClose={onClose}
    >
      <Text>
        {names.length > 0
          ? `我回避${names.join('、')}，与其余机构没有利益冲突。回避之后不能撤销。`
          : `我与这 ${undeclared.length} 家机构都没有利益冲突。`}
      </Text>
    </Confirm>
  );
  return (
    <Panel title="请先声明利益冲突">
      <Stack gap={4}>
        <Text>
          如果您或近亲属在下面某家机构任职、领取报酬，或与它有可能影响公正的其他关系，请勾选它。您不会看到它的申请。
        </Text>
        <Stack role="group" aria-label="需要回避的机构" gap={2}>
          {undeclared.map(({ id, name }) => (
            <Check
              key={id}
              size="md"
              checked={conflictIds.includes(id)}
              onChange={(isIn) => setConflictIds(toggled(conflictIds, id, isIn))}
            >
              {name}
            </Check>
          ))}
        </Stack>
        <DialogButton main size="lg" alignSelf={{ sm: 'start' }} dialog={confirming}>
          {names.length > 0 ? `回避 ${names.length} 家，开始评审` : '都没有冲突，开始评审'}
        </DialogButton>
      </Stack>
    </Panel>
  );
}

function Desk({ desk }: { desk: ExpertDesk }): ReactNode {
  const { items, undeclared, closedBecause } = desk;
  const [{ pathname, hash }, [search]] = [useLocation(), useSearchParams()];
  const pageOf = (id?: string): string => pathname + (id ? `?id=${id}` : '') + hash;
  const openId = search.get('id');
  const waiting = items.filter(({ status }) => status === 'Assigned');
  const next = waiting.find(({ id }) => id !== openId);
  const closed = closedBecause && <Notice status="info">{closedBecause}。</Notice>;
  if (openId)
    return (
      <>
        <Flex justify="space-between" color="fg.muted">
          <TextLink to={pageOf()}>返回名单</TextLink>
          已评 {items.length - waiting.length} / {items.length}
        </Flex>
        {closed}
        <Sheet key={openId} id={openId} isClosed={closedBecause !== null} back={pageOf()} next={pageOf(next?.id)} />
      </>
    );
  const isFinished = !closedBecause && items.length > 0 && waiting.length + undeclared.length === 0;
  return (
    <>
      {closed}
      {isFinished && (
        <Notice status="success">
          分给您的申请都评完了，谢谢。基金会提交决议以前还可以修改；其他专家回避的申请也可能再分给您。
        </Notice>
      )}
      {undeclared.length > 0 && <Declaration undeclared={undeclared} />}
      {(items.length > 0 || (undeclared.length === 0 && !closedBecause)) && (
        <Panel
          title="分给您的申请"
          actions={next && !closedBecause && <LinkButton to={pageOf(next.id)}>去评分</LinkButton>}
        >
          <PlainTable
            label="分给您的申请"
            items={items}
            empty="现在没有分给您的申请。"
            columns={[
              { label: '项目', cell: ({ id, projectName }) => <TextLink to={pageOf(id)}>{projectName}</TextLink> },
              ...(items[0]?.organizationName
                ? [{ label: '机构', cell: (item: (typeof items)[number]) => item.organizationName }]
                : []),
              REVIEW_STATUS,
              { label: '您的分数', alignEnd: true, cell: ({ score }) => score },
            ]}
          />
        </Panel>
      )}
    </>
  );
}

export function ExpertPage(): ReactNode {
  const desk = useAsGuest(reviewCalls.getMine, {});
  usePublicOwner(desk.data?.foundationName);
  return (
    <Page title={desk.data?.callName} description={desk.data && `评审专家：${desk.data.expertName}`}>
      {hasLapsed(desk) ? (
        <Panel>
          <Empty
            title="这个链接已经失效"
            hint="征集有了结果，评审链接就会失效，谢谢您的参与。如果评审还在进行，请向基金会要新的链接。"
          />
        </Panel>
      ) : (
        <Loaded query={desk}>{(reply) => <Desk desk={reply} />}</Loaded>
      )}
    </Page>
  );
}
