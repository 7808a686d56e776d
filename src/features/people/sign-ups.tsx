import { Badge, Flex, Text } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { pathsOf } from '@/domain/pages/page';
import { signUpStatuses, type SignUpStatus } from '@/domain/people/enums';
import { train, trainCalls, trainRecord, whyClosed, type Train, type TrainRecord } from '@/domain/people/train';
import { trainingLife } from '@/machines/people/training';
import { Commands, type Offer } from '@/ui/commands';
import { Discussion } from '@/ui/discussion/slots';
import { pathTo } from '@/ui/feature';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { columnNamed } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import { Confirm, DialogButton } from '@/ui/modal';
import { Page, TextLink } from '@/ui/page';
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

const INPUTS = <Inputs of={trainRecord} names={['name', 'phone', 'remark']} />;

export function SignUpButton({ course }: { course: Train }): ReactNode {
  const [openedAt] = useState(() => new Date());
  const [maySignUp, isOrganiser] = [useMay(trainRecord)('Create'), useMay(train)('Edit')];
  if (!maySignUp || whyClosed(course, openedAt, isOrganiser)) return null;
  const dialog = (close: () => void): ReactNode => (
    <FormDialog record={trainRecord} title={`报名：${course.title}`} preset={{ trainId: course.id }} onClose={close}>
      {INPUTS}
    </FormDialog>
  );
  return (
    <DialogButton main dialog={dialog}>
      报名
    </DialogButton>
  );
}

function RowActions({ signUp }: { signUp: TrainRecord }): ReactNode {
  const { id, name } = signUp;
  const [mayEdit, isOrganiser] = [useMay(trainRecord)('Edit'), useMay(train)('Edit')];
  const marking = (hasAttended: boolean): Offer => ({
    async request() {
      const [outcome] = (await request(trainCalls.setAttendance, { ids: [id], hasAttended })).items;
      if (outcome?.error) toastError(outcome.error);
    },
  });
  const editing = (close: () => void): ReactNode => (
    <FormDialog record={trainRecord} dto={signUp} title="修改报名" onClose={close}>
      {INPUTS}
    </FormDialog>
  );
  const cancel = (): Promise<unknown> => request(trainCalls.cancel, { id }, { quiet: true });
  const dialog = (close: () => void): ReactNode => (
    <Confirm
      title={`取消${name}的报名`}
      label="取消报名"
      cancelLabel="保留"
      size="sm"
      danger
      action={cancel}
      onClose={close}
    >
      <Text>名额会让给其他人。</Text>
    </Confirm>
  );
  const row = { life: trainingLife, of: signUp, size: 'xs' } as const;
  return (
    <Flex gap={2}>
      {isOrganiser && <Commands {...row} offers={{ Attend: marking(true), Miss: marking(false) }} />}
      {mayEdit && trainingLife.can(signUp, 'Cancel') && (
        <DialogButton size="xs" dialog={editing}>
          修改
        </DialogButton>
      )}
      {mayEdit && <Commands {...row} offers={{ Cancel: { dialog } }} />}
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
      <Discussion record={trainRecord} id={signUp.id} />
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
