import { Badge, Grid, Icon, List, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import {
  checkLabels,
  getCheckup,
  levelLabels,
  summaryOf,
  withReadersClock,
  type Diagnosis,
  type Level,
} from '@/domain/upkeep/checkup';
import { Panel, TextLink } from '@/ui/page';
import { Loaded } from '@/ui/states';

const LOOKS: Record<Level, { icon: LucideIcon; colour: string }> = {
  Bad: { icon: CircleAlert, colour: 'red' },
  Warning: { icon: TriangleAlert, colour: 'orange' },
  Good: { icon: CircleCheck, colour: 'green' },
};

function Line({ diagnosis: { name, level, text, advice, link } }: { diagnosis: Diagnosis }): ReactNode {
  const { icon, colour } = LOOKS[level];
  return (
    <List.Item display="block" py={3} borderTopWidth={1} borderColor="border.muted" _last={{ pb: 0 }}>
      <Grid templateColumns={{ base: '1fr auto', md: '8rem 1fr auto' }} columnGap={4} rowGap={1} alignItems="start">
        <Stack direction="row" align="center" gap={2} fontWeight="medium">
          <Icon as={icon} boxSize={4} color={`${colour}.fg`} />
          {checkLabels[name]}
        </Stack>
        <Stack gap={1} order={{ base: 1, md: 0 }} gridColumn={{ base: '1 / -1', md: 'auto' }} overflowWrap="anywhere">
          <Text color={advice ? undefined : 'fg.muted'}>{text}。</Text>
          {advice && (
            <Text color="fg.muted">
              {advice}。
              {link && (
                <TextLink to={link} variant="underline" fontWeight="medium">
                  去处理
                </TextLink>
              )}
            </Text>
          )}
        </Stack>
        <Badge colorPalette={colour}>{levelLabels[level]}</Badge>
      </Grid>
    </List.Item>
  );
}

export function Checkup(): ReactNode {
  const checkup = useQuery(query(getCheckup, {}));
  const { data, dataUpdatedAt } = checkup;
  const diagnoses = data ? withReadersClock(data.items, data.serverTime, dataUpdatedAt) : [];
  return (
    <Panel
      title="运行状况"
      aria-label="运行状况"
      actions={data && <Text color="fg.muted">{summaryOf(diagnoses)}</Text>}
    >
      <Loaded query={checkup}>
        {() => (
          <List.Root variant="plain">
            {diagnoses.map((diagnosis) => (
              <Line key={diagnosis.name} diagnosis={diagnosis} />
            ))}
          </List.Root>
        )}
      </Loaded>
    </Panel>
  );
}
