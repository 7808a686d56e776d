import { Badge, Button, Flex, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { pathsOf } from '@/domain/pages/page';
import { signUpStatuses, type SignUpStatus } from '@/domain/people/enums';
import { train, trainCalls, trainRecord, whyClosed, type Train, type TrainRecord } from '@/domain/people/train';
import { trainingLife } from '@/machines/people/training';
import { pathTo } from '@/ui/feature';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { columnNamed } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { Confirm } from '@/ui/modal';
import { Page, QuietButton, TextLink } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { Loaded } from '@/ui/states';
import { toastError } from '@/ui/toaster';
import { readId, ShownRecord, useRecord, useRecordId } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { ORGANISATION_COLUMN } from './columns';
import { signUpPaths } from './paths';

const COLOURS: Record<SignUpStatus, string> = { SignedUp: 'blue', Finished: 'green', Cancel: 'gray' };
const standing = ({ status }: TrainRecord): ReactNode => (
  <Badge colorPalette={COLOURS[status]}>{signUpStatuses[status]}</Badge>
);

export function SignUpButton({ course }: { course: Train }): ReactNode {
  const [openedAt] = useState(() => new Date());
  const [isOpen, setOpen] = useState(false);
  const [maySignUp, isOrganiser] = [useMay(trainRecord)('Create'), useMay(train)('Edit')];
  return (
    <>
      {maySignUp && !whyClosed(course, openedAt, isOrganiser) && <Button onClick={() => setOpen(true)}>报名</Button>}
      {isOpen && (
        <FormDialog
          record={trainRecord}
          title={`报名：${course.title}`}
          preset={{ trainId: course.id }}
          onClose={() => setOpen(false)}
        >
          <Inputs of={trainRecord} names={['name', 'phone', 'remark']} />
        </FormDialog>
      )}
    </>
  );
}

function RowActions({ signUp }: { signUp: TrainRecord }): ReactNode {
  const { id, name, status } = signUp;
  const [may, isOrganiser] = [useMay(trainRecord), useMay(train)('Edit')];
  const [dialog, setDialog] = useState<'cancel' | 'edit'>();
  const close = (): void => setDialog(undefined);
  const marking = status === 'Finished' ? 'Miss' : 'Attend';
  const attendance = useMutation({
    mutationFn: () => request(trainCalls.setAttendance, { ids: [id], hasAttended: marking === 'Attend' }),
    onSuccess: ({ items: [outcome] }) => outcome?.error && toastError(outcome.error),
  });
  return (
    <Flex gap={2}>
      {isOrganiser && trainingLife.can(signUp, marking) && (
        <QuietButton size="xs" loading={attendance.isPending} onClick={() => attendance.mutate()}>
          {trainingLife.verbOf(marking)}
        </QuietButton>
      )}
      {may('Edit') && trainingLife.can(signUp, 'Cancel') && (
        <>
          <QuietButton size="xs" onClick={() => setDialog('edit')}>
            修改
          </QuietButton>
          <QuietButton size="xs" onClick={() => setDialog('cancel')}>
            取消报名
          </QuietButton>
        </>
      )}
      {dialog === 'edit' && (
        <FormDialog record={trainRecord} dto={signUp} title="修改报名" onClose={close}>
          <Inputs of={trainRecord} names={['name', 'phone', 'remark']} />
        </FormDialog>
      )}
      {dialog === 'cancel' && (
        <Confirm
          title={`取消${name}的报名`}
          label="取消报名"
          cancelLabel="保留"
          size="sm"
          danger
          action={() => request(trainCalls.cancel, { id }, { quiet: true })}
          onClose={close}
        >
          <Text>名额会让给其他人。</Text>
        </Confirm>
      )}
    </Flex>
  );
}

// Narrower than the stock columns, so that the buttons at the row's end fit a laptop's screen.
const NAME = { ...columnNamed(trainRecord, 'name'), width: 110 };
const PHONE = { ...columnNamed(trainRecord, 'phone'), width: 130 };
const REMARK = { ...columnNamed(trainRecord, 'remark'), width: 160 };
const STANDING = { id: 'standing', label: '状态', width: 90, cell: standing };
const ACTIONS = {
  id: 'actions',
  label: '操作',
  width: 230,
  cell: (signUp: TrainRecord) => <RowActions signUp={signUp} />,
};
const TRAIN = {
  id: 'train',
  label: '培训',
  width: 180,
  cell: ({ trainId, titles }: TrainRecord) => (
    <TextLink to={pathTo(pathsOf(train).detail, trainId)}>{titles.trainId}</TextLink>
  ),
};

export const List = (): ReactNode => (
  <ListPage
    record={trainRecord}
    paths={signUpPaths}
    description="到“培训”里选一场报名。"
    columns={[NAME, STANDING, TRAIN, PHONE, ORGANISATION_COLUMN, ACTIONS]}
    moreColumns={['remark', 'creationTime']}
    filters={['title', 'status']}
  />
);

export function Roster(): ReactNode {
  const id = useRecordId(train) ?? readId(train);
  const { data: course, error } = useRecord(train, id);
  return (
    <ListPage
      record={trainRecord}
      paths={signUpPaths}
      description={course ? `${course.title} · 已报名 ${course.signUpCount} 人` : error?.message}
      fixedFilters={{ trainId: String(id) }}
      actions={course && <SignUpButton course={course} />}
      emptyTitle="还没有人报名"
      columns={[NAME, STANDING, PHONE, ORGANISATION_COLUMN, REMARK, ACTIONS]}
      filters={['status']}
    />
  );
}

function SignUpFacts({ signUp }: { signUp: TrainRecord }): ReactNode {
  const shown = useMemo(() => ({ dto: signUp, changes: [] }), [signUp]);
  return (
    <ShownRecord value={shown}>
      <Facts
        of={trainRecord}
        title="报名"
        names={['name', 'phone', 'organizationUnitId', 'remark']}
        actions={<RowActions signUp={signUp} />}
      >
        <Fact label="培训">{TRAIN.cell(signUp)}</Fact>
        <Fact label="状态">{standing(signUp)}</Fact>
      </Facts>
    </ShownRecord>
  );
}

export function Detail(): ReactNode {
  const reading = useRecord(trainRecord, useRecordId(trainRecord) ?? readId(trainRecord));
  return (
    <Page narrow>
      <Loaded query={reading}>{(signUp) => <SignUpFacts signUp={signUp} />}</Loaded>
    </Page>
  );
}
