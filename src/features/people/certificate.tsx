import { Button, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { volunteer, volunteerCalls, type Shift, type Volunteer } from '@/domain/people/volunteer';
import { pathTo } from '@/ui/feature';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { LinkButton } from '@/ui/page';
import { readId, useRecord, useRecordId } from '@/ui/record/use-record';
import { Empty, Loaded } from '@/ui/states';
import { useToday } from '@/ui/today';
import { volunteerPaths } from './paths';

const COLUMNS: PlainColumn<Shift>[] = [
  { label: '服务内容', cell: ({ content }) => content },
  { label: '日期', cell: ({ date }) => date },
  { label: '时长（小时）', cell: ({ hours }) => hours, alignEnd: true },
];

function Statement({ person: { id, name, titles, serviceHours } }: { person: Volunteer }): ReactNode {
  const shifts = useQuery(query(volunteerCalls.getShifts, { id }));
  const today = useToday();
  return (
    <Loaded query={shifts}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty title="还没有服务记录，不能出具证明" />
        ) : (
          <>
            <Text fontSize="lg" lineHeight="2" textIndent="2em">
              兹证明 <strong>{name}</strong> 于 {items[0]?.date} 至 {items.at(-1)?.date} 参加{titles.organizationUnitId}
              的志愿服务 {items.length} 次，累计 <strong>{serviceHours}</strong> 小时。
            </Text>
            <PlainTable label="志愿服务记录" columns={COLUMNS} items={items} />
            <Stack align="end" pt={12} fontSize="md" breakInside="avoid">
              <Text>{titles.organizationUnitId}（盖章）</Text>
              <Text>{today}</Text>
            </Stack>
          </>
        )
      }
    </Loaded>
  );
}

export function CertificatePage(): ReactNode {
  const id = useRecordId(volunteer) ?? readId(volunteer);
  const person = useRecord(volunteer, id);
  return (
    <Stack maxW="210mm" mx="auto" p={3} gap={3}>
      <Flex justify="space-between" _print={{ display: 'none' }}>
        <LinkButton quiet to={pathTo(volunteerPaths.detail, id)}>
          返回
        </LinkButton>
        <Button onClick={() => window.print()}>
          <Printer /> 打印
        </Button>
      </Flex>
      <Stack
        className="light"
        gap={8}
        p={{ base: 5, md: 14 }}
        bg="white"
        color="black"
        border="6px double"
        borderColor="red.700"
      >
        <Heading as="h1" size="3xl" textAlign="center" letterSpacing="widest">
          志愿服务记录证明
        </Heading>
        <Loaded query={person}>{(dto) => <Statement person={dto} />}</Loaded>
      </Stack>
    </Stack>
  );
}
