import { Badge, Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { chatCalls, memberStandings, type BookMember, type BookPreview, type ChatStanding } from '@/domain/chat/calls';
import { f } from '@/domain/records/fields';
import { chinaTime } from '@/domain/values/dates';
import { RequestButton } from '@/ui/commands';
import { Select } from '@/ui/controls/controls';
import { useLooseFields } from '@/ui/form/loose-fields';
import { usePages } from '@/ui/list/paged-table';
import { Pager } from '@/ui/list/pager';
import { PlainTable } from '@/ui/list/plain-table';
import { Confirm } from '@/ui/modal';
import { Panel, QuietButton } from '@/ui/page';
import { Notice, Notices, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';

/** A vendor gives its address book a department at a time. */
const PATIENT = { quiet: true, timeout: 0 };
const PASSWORD = { adminPassword: f.text('您的密码', { required: true, secret: true }) };
const COLOURS = { Linked: 'green', Unlinked: 'gray', Missing: 'orange', Left: 'red' };

/** A likely user is never chosen for the administrator: a name proves nothing. */
const firstChoiceFor = ({ userId, likelyUserId, isNew, standing }: BookMember): string =>
  userId ? String(userId) : isNew && !likelyUserId && standing === 'Unlinked' ? 'New' : '';

function Importing({ preview, onClose }: { preview: BookPreview; onClose: () => void }): ReactNode {
  const { members, colleagues, newDepartments } = preview;
  const [chosen, setChosen] = useState(() => Object.fromEntries(members.map((one) => [one.id, firstChoiceFor(one)])));
  const [pages, { skipCount, maxResultCount }] = usePages();
  const needsPassword = useQuery(query(chatCalls.getOwnLink, {})).data?.needsPassword ?? true;
  const password = useLooseFields(needsPassword ? PASSWORD : {}, null);
  const names = new Map(colleagues.map(({ id, name }) => [id, name]));

  async function action(): Promise<void> {
    const choices = Object.entries(chosen).map(([id, user]) => ({
      id,
      user: user === 'New' ? ('New' as const) : Number(user) || null,
    }));
    await request(chatCalls.importBook, { ...password.values, choices }, PATIENT).catch(password.blame);
    toastSuccess('已导入，以后每天同步');
  }
  function account({ id, name, standing, userId, likelyUserId }: BookMember): ReactNode {
    const isListed = standing === 'Linked' || standing === 'Unlinked';
    const offered = colleagues.filter((one) => isListed || one.id === userId);
    const choose = (user: string): void => setChosen({ ...chosen, [id]: user });
    return (
      <Stack gap={1} align="start">
        <Select
          aria-label={`${name}的善录账号`}
          blank="不关联"
          choices={{
            ...(isListed && { New: '新建账号' }),
            ...Object.fromEntries(offered.map((one) => [one.id, one.name])),
          }}
          value={chosen[id] ?? ''}
          onChange={choose}
        />
        {likelyUserId !== null && !chosen[id] && (
          <QuietButton size="2xs" onClick={() => choose(String(likelyUserId))}>
            就是{names.get(likelyUserId)}
          </QuietButton>
        )}
      </Stack>
    );
  }
  return (
    <Confirm title="导入通讯录" label="导入" size="xl" isReady={password.isReady} action={action} onClose={onClose}>
      <Text>
        关联之后，对方就能登录那个账号，请逐个核对。新建的账号没有角色，要到“用户”里分配。已离职的会被停用。
        {newDepartments.length > 0 &&
          `将新建 ${newDepartments.length} 个部门：${newDepartments.slice(0, 10).join('、')}。`}
      </Text>
      <PlainTable
        label="通讯录"
        items={members.slice(skipCount, skipCount + maxResultCount)}
        empty="通讯录是空的。请检查应用的可见范围和通讯录权限。"
        columns={[
          { label: '姓名', cell: ({ name }) => name },
          { label: '部门', cell: ({ departments }) => departments },
          {
            label: '现状',
            cell: ({ standing }) => <Badge colorPalette={COLOURS[standing]}>{memberStandings[standing]}</Badge>,
          },
          { label: '善录账号', cell: account },
        ]}
      />
      <Box mx={-4} my={-3}>
        <Pager state={pages} total={members.length} />
      </Box>
      {password.inputs}
    </Confirm>
  );
}

export function AddressBook({ standing: { linkedCount, flagged, syncTime } }: { standing: ChatStanding }): ReactNode {
  const reading = useMutation({ mutationFn: () => request(chatCalls.previewBook, {}, PATIENT) });
  return (
    <Panel title="通讯录">
      <Stack gap={3}>
        <Notice status="info">
          已关联 {linkedCount} 位同事。
          {syncTime ? `每天同步一次，上一次是 ${chinaTime(syncTime).slice(0, 16)}。` : '导入之后每天同步一次。'}
          同步不会给任何人角色。
        </Notice>
        <Notices texts={flagged.map(({ name, why }) => `${name}：${why}`)} />
        <RefusalNotice error={reading.error} />
        <Flex gap={2}>
          <QuietButton loading={reading.isPending} onClick={() => reading.mutate()}>
            读取通讯录
          </QuietButton>
          {syncTime && <RequestButton request={() => request(chatCalls.stopSync, {})}>停止同步</RequestButton>}
        </Flex>
      </Stack>
      {reading.data && <Importing preview={reading.data} onClose={reading.reset} />}
    </Panel>
  );
}
