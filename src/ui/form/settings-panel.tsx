import { Badge, Button, Flex, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { settingsCalls, type SettingsGroup, type StoredSettings } from '@/domain/services/settings';
import { chinaTime } from '@/domain/values/dates';
import { Confirm, DialogButton } from '../modal';
import { Panel, QuietButton } from '../page';
import { Loaded, Notice, RefusalNotice } from '../states';
import { useLooseFields } from './loose-fields';

const QUIET = { quiet: true };

function Editor({
  group,
  stored,
  onCleared,
}: {
  group: SettingsGroup;
  stored: StoredSettings;
  onCleared: () => void;
}): ReactNode {
  const calls = settingsCalls(group);
  const fields = Object.entries(group.fields).map(([name, field]) =>
    stored.secrets.includes(name)
      ? ([name, { ...field, required: false, hint: '已保存，不修改请留空' }] as const)
      : ([name, field] as const),
  );
  const { values, inputs, isReady, blame } = useLooseFields(Object.fromEntries(fields), stored.values);
  const { mutate, isPending, isSuccess, variables, data, error } = useMutation({
    mutationFn: async (action: 'save' | 'test' | 'send') => {
      await request(calls.update, values, QUIET).catch(blame);
      return action === 'save' ? null : request(calls.test, { send: action === 'send' }, QUIET).catch(blame);
    },
  });

  async function clear(): Promise<void> {
    await request(calls.delete, {}, QUIET);
    await refreshService(group.service);
    onCleared();
  }
  const clearing = (close: () => void): ReactNode => (
    <Confirm title={`清除${group.label}的设置`} label="清除" size="sm" danger action={clear} onClose={close}>
      <Text>用到它的功能会停用，直到重新设置。</Text>
    </Confirm>
  );

  return (
    <Stack gap={4}>
      <Text color="fg.muted">{group.description}</Text>
      {stored.problems.map(({ message, since }) => (
        <Notice key={message} status="warning">
          从 {chinaTime(since)} 起发送失败：{message}
        </Notice>
      ))}
      {inputs}
      {isSuccess && (
        <Notice status="success">{variables === 'save' ? '已保存。' : `已保存，连接正常。${data ?? ''}`}</Notice>
      )}
      <RefusalNotice error={error} />
      <Flex gap={2} wrap="wrap">
        <Button disabled={isPending} onClick={() => isReady() && mutate('save')}>
          保存
        </Button>
        {stored.canTest && (
          <QuietButton loading={isPending && variables === 'test'} onClick={() => isReady() && mutate('test')}>
            测试连接
          </QuietButton>
        )}
        {group.sendLabel && (
          <QuietButton loading={isPending && variables === 'send'} onClick={() => isReady() && mutate('send')}>
            {group.sendLabel}
          </QuietButton>
        )}
        {stored.values && (
          <DialogButton ms="auto" color="fg.error" dialog={clearing}>
            清除设置
          </DialogButton>
        )}
      </Flex>
    </Stack>
  );
}

export function SettingsEditor({ group }: { group: SettingsGroup }): ReactNode {
  const [clearings, setClearings] = useState(0);
  return (
    <Loaded query={useQuery(query(settingsCalls(group).get, {}))}>
      {(data) => <Editor key={clearings} group={group} stored={data} onCleared={() => setClearings(clearings + 1)} />}
    </Loaded>
  );
}

export function SettingsPanel({ group }: { group: SettingsGroup }): ReactNode {
  const stored = useQuery(query(settingsCalls(group).get, {}));
  const [colour, standing] = stored.data?.problems.length
    ? ['orange', '发送失败']
    : stored.data?.values
      ? ['green', '已设置']
      : ['gray', '未设置'];
  return (
    <Panel
      title={group.label}
      aria-label={group.label}
      actions={stored.data && <Badge colorPalette={colour}>{standing}</Badge>}
    >
      <SettingsEditor group={group} />
    </Panel>
  );
}
