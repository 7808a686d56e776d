import { Button, Flex, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { usualHours, type Activity } from '@/domain/activities/activity';
import { signUp, type SignUp } from '@/domain/activities/sign-up';
import { callsOf } from '@/domain/records/calls';
import { activityLife } from '@/machines/activity/machine';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Panel, QuietButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { StatusBadge } from './badges';

const calls = callsOf(signUp);

export function Roster({ activity }: { activity: Activity }): ReactNode {
  const may = useMay(signUp);
  const [edited, setEdited] = useState<SignUp | 'new'>();
  const roster = useQuery(query(calls.getAll, { activityId: activity.id, sorting: 'id', maxResultCount: 1000 }));
  const { mutate: checkIn, isPending } = useMutation({
    mutationFn: ({ id, version }: SignUp) => request(calls.update, { id, version, status: 'CheckedIn' }),
  });
  const isOpen = activityLife.can(activity, 'Enrol');
  const count = (...statuses: string[]): number =>
    roster.data?.items.filter(({ status }) => statuses.includes(status)).length ?? 0;

  const buttons = (entry: SignUp): ReactNode => (
    <Flex justify="end">
      {entry.status === 'SignedUp' && (
        <Button
          variant="ghost"
          size="xs"
          aria-label={`代${entry.name}签到`}
          disabled={isPending}
          onClick={() => checkIn(entry)}
        >
          代签到
        </Button>
      )}
      <Button variant="ghost" size="xs" aria-label={`修改 ${entry.name}`} onClick={() => setEdited(entry)}>
        修改
      </Button>
    </Flex>
  );
  const columns: PlainColumn<SignUp>[] = [
    { label: '姓名', cell: ({ name }) => name },
    { label: '状态', cell: ({ status }) => <StatusBadge status={status} /> },
    {
      label: '时长',
      cell: ({ status, hours }) => (status === 'CheckedIn' ? `${hours ?? `预计 ${usualHours(activity)}`} 小时` : ''),
    },
    ...(isOpen && may('Edit') ? [{ label: '操作', alignEnd: true, cell: buttons }] : []),
  ];
  const addButton = isOpen && may('Create') && (
    <QuietButton size="xs" onClick={() => setEdited('new')}>
      添加名单
    </QuietButton>
  );

  return (
    <Panel
      title={`名单（报名 ${count('SignedUp', 'CheckedIn')} 人，签到 ${count('CheckedIn')} 人）`}
      actions={addButton}
    >
      <Loaded query={roster}>
        {({ items }) =>
          items.length > 0 ? (
            <PlainTable label="名单" columns={columns} items={items} />
          ) : (
            <Text color="fg.muted">还没有人报名。</Text>
          )
        }
      </Loaded>
      {edited && (
        <FormDialog
          title={edited === 'new' ? '添加名单' : `修改：${edited.name}`}
          record={signUp}
          {...(edited === 'new' ? { preset: { activityId: activity.id } } : { dto: edited })}
          onClose={() => setEdited(undefined)}
        >
          {edited === 'new' && <Inputs of={signUp} names={['volunteerId', 'userId']} />}
          <Inputs of={signUp} names={['status', 'hours', 'remark']} />
        </FormDialog>
      )}
    </Panel>
  );
}
