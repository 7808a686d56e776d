import { Flex, Tag } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import type { RecordId } from '@/domain/records/fields';
import { toggled } from './controls';
import { RecordPicker } from './picker';

interface RefsPickerProps {
  to: string;
  value: RecordId[];
  onChange: (ids: RecordId[]) => void;
}

/** Picks several records of a type. */
export function RefsPicker({ to, value, onChange }: RefsPickerProps): ReactNode {
  const named = useQuery({
    ...lookupQuery(to, { ids: value }),
    enabled: value.length > 0,
    placeholderData: keepPreviousData,
  }).data?.items;
  return (
    <>
      <RecordPicker to={to} value={null} onChange={(id) => id !== null && onChange(toggled(value, id, true))} />
      <Flex gap={1.5} wrap="wrap" _empty={{ display: 'none' }}>
        {value.map((id) => {
          const title = named?.find((item) => item.id === id)?.title ?? '…';
          return (
            <Tag.Root key={id} size="lg" variant="subtle" minH={7} pe={0.5}>
              <Tag.Label>{title}</Tag.Label>
              <Tag.CloseTrigger
                type="button"
                aria-label={`移除 ${title}`}
                boxSize={6}
                cursor="pointer"
                onClick={() => onChange(toggled(value, id, false))}
              />
            </Tag.Root>
          );
        })}
      </Flex>
    </>
  );
}
