import { Heading, Stack, Text } from '@chakra-ui/react';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { ONCE, query } from '@/api/queries';
import { PASS_PATH } from '@/domain/identity/sign-in';
import { pathsOf } from '@/domain/pages/page';
import { volunteer } from '@/domain/people/volunteer';
import { volunteerCalls, type Certificate, type Shift } from '@/domain/people/volunteer-calls';
import { chinaDate } from '@/domain/values/dates';
import { pathTo } from '@/ui/feature';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Printable } from '@/ui/printable';
import { Empty, Loaded } from '@/ui/states';
import { readId, useRecordId } from '@/ui/use-record';

const COLUMNS: PlainColumn<Shift>[] = [
  { label: '服务内容', cell: ({ content }) => content },
  { label: '日期', cell: ({ date }) => date },
  { label: '时长（小时）', cell: ({ hours }) => hours, alignEnd: true },
];

function Sheet({ name, issuer, hours, shifts, today }: Certificate & { today: string }): ReactNode {
  return (
    <Stack
      className="light"
      gap={8}
      p={{ base: 5, md: 14 }}
      bg="white"
      color="black"
      border="6px double"
      borderColor="red.700"
      _notLast={{ breakAfter: 'page' }}
    >
      <Heading as="h2" size={{ base: '2xl', md: '3xl' }} textAlign="center" letterSpacing="widest">
        志愿服务记录证明
      </Heading>
      <Text fontSize="lg" lineHeight="2" textIndent="2em">
        兹证明 <strong>{name}</strong> 于 {shifts[0]?.date} 至 {shifts.at(-1)?.date} 参加{issuer}
        的志愿服务 {shifts.length} 次，累计 <strong>{hours}</strong> 小时。
      </Text>
      <PlainTable label="志愿服务记录" columns={COLUMNS} items={shifts} />
      <Stack align="end" pt={12} fontSize="md" breakInside="avoid">
        <Text>{issuer}（盖章）</Text>
        <Text>{today}</Text>
      </Stack>
    </Stack>
  );
}

function Certificates({ back, found }: { back: string; found: UseQueryResult<{ items: Certificate[] }> }): ReactNode {
  return (
    <Printable back={back}>
      <Heading as="h1" srOnly>
        服务证明
      </Heading>
      <Loaded query={found}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title="还没有服务记录，不能出具证明" />
          ) : (
            items.map((item) => <Sheet key={item.issuer} {...item} today={chinaDate(new Date(found.dataUpdatedAt))} />)
          )
        }
      </Loaded>
    </Printable>
  );
}

export function CertificatePage(): ReactNode {
  const id = String(useRecordId(volunteer) ?? readId(volunteer));
  const found = useQuery(query(volunteerCalls.getCertificates, { id }, { quiet: true }));
  return <Certificates back={pathTo(pathsOf(volunteer).detail, id)} found={found} />;
}

/** Opened from a volunteer's personal link. */
export function OwnCertificatePage(): ReactNode {
  const pass = useLocation().hash.slice(1, 101);
  const found = useQuery({ ...query(volunteerCalls.openCertificates, { pass }, { quiet: true }), ...ONCE });
  return <Certificates back={`${PASS_PATH}#${pass}`} found={found} />;
}
