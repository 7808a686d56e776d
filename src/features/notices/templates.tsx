import { Badge, Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { fillIn, noticeKinds, placeholders, type NoticeKindName, type Placeholder } from '@/domain/notices/kinds';
import { noticeTemplate } from '@/domain/notices/notice';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, useField } from '@/ui/form/inputs';
import { LinkButton, Page, Panel, QuietButton, TextLink } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';

const KINDS = Object.keys(noticeKinds) as NoticeKindName[];

const EXAMPLE: Record<Placeholder, string> = {
  type: '事项审批',
  title: '印制年度报告',
  code: 'SX-2026-000012',
  applicant: '张三',
  node: '秘书长审批',
  actor: '李四',
  opinion: '请补充材料',
  foundation: '示例基金会',
  organization: '示例社工服务中心',
  inviteCode: 'ABCD-EFGH',
  date: '2026-06-30',
  car: '苏E00000',
  message: '发票是哪一天开的？',
  driver: '示例司机',
  cause: '邮件服务器不接受这个账号或密码',
  project: '乡村图书角',
  money: '¥18,000.00',
  source: '用款申请 YK-2026-000003',
  step: '付款',
};

export function List(): ReactNode {
  const templates = useQuery(query(callsOf(noticeTemplate).getAll, { sorting: 'id desc', maxResultCount: 1000 }));
  const may = useMay(noticeTemplate);
  return (
    <Page narrow description="站内通知和邮件都用这些文字。删除自己写的模板，就恢复为默认。">
      <Panel p={0} overflow="hidden">
        <Loaded query={templates}>
          {({ items }) => (
            <ul>
              {KINDS.map((kind) => {
                const [own, ...older] = items.filter(({ notifyTemplateType }) => notifyTemplateType === kind);
                const { label } = noticeKinds[kind];
                return (
                  <Flex
                    as="li"
                    key={kind}
                    align="center"
                    gap={4}
                    px={4}
                    py={3}
                    borderBottomWidth={1}
                    borderColor="border.muted"
                  >
                    <Box flex={1} minW={0}>
                      <Text fontWeight="medium">
                        {label} <Badge colorPalette={own ? 'purple' : 'gray'}>{own ? '自定义' : '默认'}</Badge>
                      </Text>
                      <Text color="fg.muted" lineClamp={2}>
                        {(own ?? noticeKinds[kind]).title}
                      </Text>
                      {older.map(({ id, title }) => (
                        <TextLink key={id} to={pathTo(pathsOf(noticeTemplate).detail, id)} me={3}>
                          未使用：{title}
                        </TextLink>
                      ))}
                    </Box>
                    {(own || may('Create')) && (
                      <LinkButton
                        quiet
                        size="xs"
                        aria-label={`${own ? '查看' : '修改'}${label}`}
                        to={
                          own
                            ? pathTo(pathsOf(noticeTemplate).detail, own.id)
                            : `${pathsOf(noticeTemplate).create}?type=${kind}`
                        }
                      >
                        {own ? '查看' : '修改'}
                      </LinkButton>
                    )}
                  </Flex>
                );
              })}
            </ul>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}

function Editor(): ReactNode {
  const kind = useField(noticeTemplate, 'notifyTemplateType').value || 'TaskAssigned';
  const [title, content] = [useField(noticeTemplate, 'title'), useField(noticeTemplate, 'content')];
  return (
    <>
      <Panel title="模板">
        <Stack gap={4}>
          <DeclaredInput name="notifyTemplateType" />
          <DeclaredInput name="title" />
          <DeclaredInput name="content" />
          <Flex gap={2} wrap="wrap" align="center">
            <Text color="fg.muted">可以插入：</Text>
            {noticeKinds[kind].offers.map((name) => (
              <QuietButton
                key={name}
                size="xs"
                onClick={() => content.onChange(`${content.value}{${placeholders[name]}}`)}
              >
                {placeholders[name]}
              </QuietButton>
            ))}
          </Flex>
        </Stack>
      </Panel>
      <Panel title="效果（内容为虚构的示例）" overflowWrap="anywhere">
        <Text fontWeight="semibold">{fillIn(kind, title.value, EXAMPLE)}</Text>
        <Text color="fg.muted" whiteSpace="pre-line">
          {fillIn(kind, content.value, EXAMPLE)}
        </Text>
      </Panel>
    </>
  );
}

export function Form(): ReactNode {
  const [search] = useSearchParams();
  const kind = KINDS.find((name) => name === search.get('type')) ?? 'TaskAssigned';
  const { title, content } = noticeKinds[kind];
  return (
    <FormPage
      record={noticeTemplate}
      preset={{ notifyTemplateType: kind, title, content }}
      description="同一类型有多个模板时，使用最新建的那个。"
    >
      <Editor />
    </FormPage>
  );
}

export function Detail(): ReactNode {
  return (
    <RecordPage record={noticeTemplate}>
      <Facts of={noticeTemplate} title="模板" names={['notifyTemplateType', 'title', 'content']} />
    </RecordPage>
  );
}
