import { Badge, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Printer, QrCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { getPointBalance, pointLog } from '@/domain/activities/points';
import { volunteerStatuses, type VolunteerStatus } from '@/domain/people/enums';
import { shiftFields, volunteer, type Volunteer } from '@/domain/people/volunteer';
import { volunteerCalls, type Shift } from '@/domain/people/volunteer-calls';
import { ERASED_NAME } from '@/domain/records/erasure';
import { f } from '@/domain/records/fields';
import { awaitsReview, isServing, volunteerLife, type VolunteerMove } from '@/machines/people/volunteer';
import { Commands, type Offer } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { TabStrip } from '@/ui/list/tab-strip';
import type { ListState } from '@/ui/list/use-list';
import { Confirm, DialogButton } from '@/ui/modal';
import { LinkButton, Panel } from '@/ui/page';
import { ErasurePanel } from '@/ui/record/erasure-panel';
import { Fact, Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Notice } from '@/ui/states';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { useIsStaff, useMay } from '@/ui/viewer';
import { ORGANISATION_COLUMN } from './columns';
import { CERTIFICATE_PATH } from './paths';
import { PassDialog, ShareDialog } from './volunteer-links';

const PERSON: Section<typeof volunteer> = {
  of: volunteer,
  title: '基本信息',
  names: ['name', 'phoneNumber', 'sex', 'birthDate', 'skills', 'emergencyContact', 'insuredUntil', 'remark'],
};

const COLOURS: Record<VolunteerStatus, string> = { Pending: 'blue', Approved: 'green', Rejected: 'red', Left: 'gray' };
const standing = ({ status }: Volunteer): ReactNode => (
  <Badge colorPalette={COLOURS[status]}>{volunteerStatuses[status]}</Badge>
);

const TABS = Object.entries({ '': '全部', ...volunteerStatuses }).map(([value, label]) => ({ value, label }));

function Review({ person, size }: { person: Volunteer; size?: 'xs' }): ReactNode {
  const { id, name } = person;
  if (!useMay(volunteer)('Audit')) return null;
  const asking = (action: VolunteerMove): Offer => ({
    dialog: (close) => (
      <CommandDialog
        title={`${volunteerLife.verbOf(action)}：${name}`}
        label="确认"
        fields={{ opinion: f.longText('意见', { maxLength: 1000 }) }}
        send={({ opinion }) => request(volunteerCalls.audit, { id, action, opinion: String(opinion) }, { quiet: true })}
        onClose={close}
      />
    ),
  });
  const offers = { Pass: asking('Pass'), Reject: asking('Reject'), Leave: asking('Leave') };
  return (
    <Flex gap={2}>
      <Commands life={volunteerLife} of={person} size={size} offers={offers} />
    </Flex>
  );
}

const REVIEW = {
  id: 'review',
  label: '审核',
  width: 160,
  cell: (person: Volunteer) => awaitsReview(person) && <Review person={person} size="xs" />,
};

const statusTabs = ({ params, set }: ListState): ReactNode => (
  <TabStrip label="状态" tabs={TABS} value={params.status ?? ''} onChange={(status) => set({ status })} />
);

export function List(): ReactNode {
  const isStaff = useIsStaff();
  return (
    <ListPage
      record={volunteer}
      actions={
        <DialogButton dialog={(close) => <ShareDialog onClose={close} />}>
          <QrCode /> 报名二维码
        </DialogButton>
      }
      tabs={statusTabs}
      columns={[
        'name',
        { id: 'standing', label: '状态', width: 90, cell: standing },
        'phoneNumber',
        'serviceHours',
        'skills',
        ORGANISATION_COLUMN,
        REVIEW,
      ]}
      moreColumns={['sex', 'insuredUntil', 'creationTime']}
      filters={isStaff ? ['organizationUnitId', 'phoneNumber'] : ['phoneNumber']}
    />
  );
}

export function Form(): ReactNode {
  const isStaff = useIsStaff();
  return (
    <FormPage record={volunteer}>
      <Inputs {...PERSON} />
      {isStaff && <Inputs of={volunteer} title="归属" names={['organizationUnitId']} />}
    </FormPage>
  );
}

function Shifts({ person }: { person: Volunteer }): ReactNode {
  const { id, name, serviceHours } = person;
  const shifts = useQuery(query(volunteerCalls.getShifts, { id }));
  const mayEdit = useMay(volunteer)('Edit') && name !== ERASED_NAME;
  const adding = (close: () => void): ReactNode => (
    <CommandDialog
      title="记录时长"
      fields={shiftFields}
      send={(values) => request(volunteerCalls.addShift, { ...values, id }, { quiet: true })}
      onClose={close}
    />
  );
  function removal({ id: shiftId, sourceId, date, content, hours }: Shift): ReactNode {
    if (!mayEdit || sourceId) return null;
    const remove = (): Promise<unknown> => request(volunteerCalls.deleteShift, { id, shiftId }, { quiet: true });
    const dialog = (close: () => void): ReactNode => (
      <Confirm title="删除这段时长" label="删除" size="sm" danger action={remove} onClose={close}>
        <Text>{`${date} ${content}，${hours} 小时。`}</Text>
      </Confirm>
    );
    return (
      <DialogButton size="xs" dialog={dialog}>
        删除
      </DialogButton>
    );
  }
  const columns: PlainColumn<Shift>[] = [
    { label: '服务内容', cell: ({ content }) => content },
    { label: '日期', cell: ({ date }) => date },
    { label: '小时', cell: ({ hours }) => hours, alignEnd: true },
    { label: '操作', cell: removal, alignEnd: true },
  ];
  return (
    <Panel
      title={`服务时长：${serviceHours} 小时`}
      actions={
        mayEdit &&
        isServing(person) && (
          <DialogButton main dialog={adding}>
            记录时长
          </DialogButton>
        )
      }
    >
      <LoadedTable label="志愿服务记录" columns={columns} query={shifts} empty="还没有服务记录。" />
    </Panel>
  );
}

function Points({ volunteerId }: { volunteerId: string }): ReactNode {
  return <Fact label="积分">{useQuery(query(getPointBalance, { volunteerId })).data?.toString()}</Fact>;
}

function VolunteerFacts(): ReactNode {
  const mayReadPoints = useMay(pointLog)('List');
  const { dto } = useShown(volunteer);
  const today = useToday();
  return (
    <>
      {isServing(dto) && dto.insuredUntil && dto.insuredUntil < today && (
        <Notice status="warning">保险已于 {dto.insuredUntil} 到期，安排服务前请先续保。</Notice>
      )}
      <Facts
        {...PERSON}
        names={['organizationUnitId', ...PERSON.names.slice(1), ...(dto.opinion ? (['opinion'] as const) : [])]}
        lead={<Fact label="状态">{standing(dto)}</Fact>}
      >
        {mayReadPoints && <Points volunteerId={dto.id} />}
      </Facts>
      <Shifts person={dto} />
    </>
  );
}

function Erasure(): ReactNode {
  const { id, name } = useShown(volunteer).dto;
  const isStaff = useIsStaff();
  return (
    <ErasurePanel
      name={name}
      proof={{ label: '姓名', text: name }}
      isOffered={useMay(volunteer)('Erase') && isStaff && name !== ERASED_NAME}
      send={(typed) => request(volunteerCalls.erase, { id, name: typed }, { quiet: true })}
    >
      抹除后只留下服务的日期、时长和积分，不能再出具证明。
    </ErasurePanel>
  );
}

function Actions(): ReactNode {
  const { dto } = useShown(volunteer);
  const mayEdit = useMay(volunteer)('Edit');
  if (dto.name === ERASED_NAME) return null;
  return (
    <>
      <Review person={dto} />
      {mayEdit && <DialogButton dialog={(close) => <PassDialog person={dto} onClose={close} />}>个人链接</DialogButton>}
      {dto.serviceHours > 0 && (
        <LinkButton quiet to={pathTo(CERTIFICATE_PATH, dto.id)}>
          <Printer /> 服务证明
        </LinkButton>
      )}
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={volunteer} actions={<Actions />}>
    <VolunteerFacts />
    <Erasure />
  </RecordPage>
);
