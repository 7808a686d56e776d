import { Button, Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { usualHours, type Activity } from '@/domain/activities/activity';
import { signUp, type SignUp } from '@/domain/activities/sign-up';
import { callsOf } from '@/domain/records/calls';
import { activityLife } from '@/machines/activity/machine';
import { isExpected, placeLife } from '@/machines/activity/place';
import { Commands, type Offer } from '@/ui/commands';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { Panel, QuietButton } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { StatusBadge } from './badges';

const calls = callsOf(signUp);

const checkIn = ({ id, version, name }: SignUp): Offer => ({
  main: true,
  children: '代签到',
  'aria-label': `代${name}签到`,
  request: () => request(calls.update, { id, version, status: 'CheckedIn' }),
});

export function Roster({ activity }: { activity: Activity }): ReactNode {
  const may = useMay(signUp);
  const [edited, setEdited] = useState<SignUp | 'new'>();
  const roster = useQuery(query(calls.getAll, { activityId: activity.id, sorting: 'id', maxResultCount: 1000 }));
  const isOpen = activityLife.can(activity, 'Enrol');
  const count = (...statuses: string[]): number =>
    roster.data?.items.filter(({ status }) => statuses.includes(status)).length ?? 0;

  const buttons = (entry: SignUp): ReactNode => (
    <Flex justify="end">
      <Commands
        life={placeLife}
        of={entry}
        variant="ghost"
        size="xs"
        offers={{ CheckIn: isExpected(entry) && checkIn(entry) }}
      />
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
      <LoadedTable label="名单" columns={columns} query={roster} empty="还没有人报名。" />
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
