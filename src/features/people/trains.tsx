import { Badge, Flex } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { train, trainRecord, whyClosed, type Train } from '@/domain/people/train';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Fact, Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { ROSTER_PATH } from './paths';
import { SignUpButton } from './sign-ups';

const PLAN: Section<typeof train> = {
  of: train,
  title: '安排',
  names: ['title', 'startTime', 'endTime', 'place', 'lecturer', 'content'],
};

function Standing({ course }: { course: Train }): ReactNode {
  const [now] = useState(() => new Date());
  const reason = whyClosed(course, now);
  return <Badge colorPalette={reason ? 'gray' : 'green'}>{reason ?? '报名中'}</Badge>;
}

const places = ({ signUpCount, capacity }: Train): string =>
  capacity === null ? `${signUpCount} 人` : `${signUpCount} / ${capacity} 人`;
const STANDING = { id: 'standing', label: '报名', width: 110, cell: (course: Train) => <Standing course={course} /> };

export const List = (): ReactNode => (
  <ListPage
    record={train}
    columns={[
      'title',
      STANDING,
      'startTime',
      'place',
      { id: 'places', label: '已报名', width: 110, cell: places },
      'signUpDeadline',
    ]}
    moreColumns={['lecturer', 'endTime', 'creatorUserId']}
    filters={['startTime', 'status']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={train}>
    <Inputs {...PLAN} />
    <Inputs of={train} title="报名" names={['capacity', 'signUpDeadline', 'status']} />
  </FormPage>
);

function TrainFacts(): ReactNode {
  const { dto } = useShown(train);
  const roster = useMay(trainRecord)('List') && (
    <Flex gap={2}>
      <LinkButton quiet to={pathTo(ROSTER_PATH, dto.id)}>
        报名名单
      </LinkButton>
      <SignUpButton course={dto} />
    </Flex>
  );
  return (
    <>
      <Facts
        of={train}
        title="报名"
        names={['signUpDeadline']}
        actions={roster}
        lead={
          <Fact label="现在">
            <Standing course={dto} />
          </Fact>
        }
      >
        <Fact label="已报名">{places(dto)}</Fact>
      </Facts>
      <Facts {...PLAN} names={PLAN.names.slice(1)} />
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={train}>
    <TrainFacts />
  </RecordPage>
);
