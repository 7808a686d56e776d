import { Box, Flex, Heading, Span, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { download, request, upload } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import {
  agreementCalls,
  agreementKinds,
  agreementRules,
  projectAgreement,
  type AgreementTemplate,
} from '@/domain/projects/agreement';
import { placeholders } from '@/domain/projects/placeholders';
import { chinaTime } from '@/domain/values/dates';
import { RequestButton } from '@/ui/commands';
import { DropZone } from '@/ui/controls/drop-zone';
import { SettingsEditor } from '@/ui/form/settings-panel';
import { Confirm, DialogButton } from '@/ui/modal';
import { Page, Panel } from '@/ui/page';
import { Loaded, Notice, RefusalNotice } from '@/ui/states';

const refresh = (): Promise<void> => refreshService(projectAgreement.service);

function Template({ kind, fileName, uploadedAt }: AgreementTemplate): ReactNode {
  const title = `${agreementKinds[kind]}模板`;
  const { mutate, isPending, isSuccess, error, reset } = useMutation({
    mutationFn: (files: File[]) =>
      upload(agreementCalls.uploadTemplate, { kind }, files, { quiet: true }).then(refresh),
  });
  const restore = (): Promise<void> =>
    request(agreementCalls.deleteTemplate, { kind }, { quiet: true }).then(refresh).then(reset);
  const restoring = (close: () => void): ReactNode => (
    <Confirm title="恢复为示例" label="恢复" size="sm" danger action={restore} onClose={close}>
      <Text>“{fileName}”会被删除。已经生成的协议不变。</Text>
    </Confirm>
  );
  const actions = (
    <Flex gap={2}>
      {uploadedAt && (
        <DialogButton size="xs" dialog={restoring}>
          恢复为示例
        </DialogButton>
      )}
      <RequestButton size="xs" request={() => download(agreementCalls.downloadTemplate, { kind })}>
        下载
      </RequestButton>
    </Flex>
  );
  return (
    <Panel title={title} aria-label={title} actions={actions}>
      <Stack gap={3}>
        <Text color="fg.muted" overflowWrap="anywhere">
          {uploadedAt
            ? `${fileName}，${chinaTime(uploadedAt)} 上传。`
            : '现在用的是示例，未经律师审阅。请下载后在 Word 或 WPS 里修改，再上传。'}
        </Text>
        <DropZone
          accept=".docx"
          label={`上传${title}`}
          hint=".docx 文件，不超过 5 MB"
          progress={isPending ? 1 : undefined}
          onFiles={mutate}
        />
        {isSuccess && <Notice status="success">已上传，此后生成的协议都用它。</Notice>}
        <RefusalNotice error={error} />
      </Stack>
    </Panel>
  );
}

function Names({ title, names }: { title: string; names: readonly string[] }): ReactNode {
  return (
    <Box>
      <Heading as="h3" size="sm" mb={1.5}>
        {title}
      </Heading>
      <Flex wrap="wrap" gap={1.5}>
        {names.map((name) => (
          <Span key={name} px={1.5} bg="bg.muted" rounded="l1" userSelect="all">{`{${name}}`}</Span>
        ))}
      </Flex>
    </Box>
  );
}

function Placeholders(): ReactNode {
  const { Main: main, Addendum: addendum } = placeholders;
  return (
    <Panel title="占位符">
      <Stack gap={4}>
        <Text color="fg.muted">
          在模板里写上占位符，生成时会换成项目的内容。多行的内容，把带 # 的写在表格一行的第一格，带 /
          的写在最后一格，这一行就会重复。
        </Text>
        <Names title="单项" names={main.texts} />
        <Names title="单项（只用于补充协议）" names={addendum.texts.filter((name) => !main.texts.includes(name))} />
        {Object.entries(addendum.lists).map(([list, names]) => (
          <Names
            key={list}
            title={list in main.lists ? list : `${list}（只用于补充协议）`}
            names={[`#${list}`, ...names, `/${list}`]}
          />
        ))}
      </Stack>
    </Panel>
  );
}

export function TemplatesPage(): ReactNode {
  return (
    <Page narrow>
      <Panel title={agreementRules.label}>
        <SettingsEditor group={agreementRules} />
      </Panel>
      <Loaded query={useQuery(query(agreementCalls.getTemplates, {}))}>
        {({ items }) => items.map((template) => <Template key={template.kind} {...template} />)}
      </Loaded>
      <Placeholders />
    </Page>
  );
}
