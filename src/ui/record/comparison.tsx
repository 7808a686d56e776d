import { Box, Grid, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { FieldChange } from '@/domain/records/calls';

/** Line items are joined by `；`. Those that the other side lacks stand out. */
function Side({ text, other, colour }: { text: string; other: string; colour: 'red' | 'green' }): ReactNode {
  const kept = other.split('；');
  return (
    <Stack gap={1} minW={0} overflowWrap="anywhere" whiteSpace="pre-wrap">
      {(text || '（空）').split('；').map((part, index) => (
        <Text
          key={`${index}${part}`}
          px={2}
          py={1}
          rounded="l1"
          {...(!kept.includes(part) && { bg: `${colour}.subtle`, color: `${colour}.fg` })}
        >
          {part}
        </Text>
      ))}
    </Stack>
  );
}

/** What a change would alter, before and after, side by side. */
export function Comparison({ diff }: { diff: FieldChange[] }): ReactNode {
  const row = { templateColumns: 'repeat(2, minmax(0, 1fr))', columnGap: 3 };
  return (
    <>
      <Grid {...row} color="fg.muted" pb={2}>
        <Text px={2}>变更前</Text>
        <Text px={2}>变更后</Text>
      </Grid>
      {diff.map(({ field, label, from, to }) => (
        <Box key={field} role="group" aria-label={label} py={2.5} borderTopWidth={1} borderColor="border.muted">
          <Text fontWeight="medium" px={2} mb={1}>
            {label}
          </Text>
          <Grid {...row}>
            <Side text={from} other={to} colour="red" />
            <Side text={to} other={from} colour="green" />
          </Grid>
        </Box>
      ))}
    </>
  );
}
