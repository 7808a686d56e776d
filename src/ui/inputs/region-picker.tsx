import { Field, SimpleGrid, Stack } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import {
  divisionCalls,
  levelAbove,
  levelLabels,
  LEVELS,
  searchRegions,
  type Level,
  type Region,
} from '@/domain/reference/division';
import { Labelled, Select } from '../controls/controls';
import { Picker } from './picker';

interface RegionPickerProps {
  label: string;
  required?: boolean;
  disabled?: boolean;
  error?: string;
  hint?: string;
  value: Region | null;
  onChange: (value: Region | null) => void;
}

function LevelSelect({
  level,
  codes,
  onPick,
}: {
  level: Level;
  codes: string[];
  onPick: (value: Region | null) => void;
}): ReactNode {
  const above = codes.slice(0, LEVELS.indexOf(level));
  const isReachable = above.length === LEVELS.indexOf(level);
  const { data } = useQuery({
    ...query(divisionCalls[level].getAllList, { parentId: above.at(-1) }),
    enabled: isReachable,
  });
  const places = (isReachable && data?.items) || [];
  const parentId = above.at(-1);
  const parent = useQuery({
    ...query(divisionCalls[levelAbove(level) ?? level].get, { id: parentId ?? '' }),
    enabled: false,
  });

  async function pick(id: string): Promise<void> {
    const place = places.find((candidate) => candidate.id === id);
    if (place) onPick({ codes: [...above, id], name: place.fullName });
    else onPick(parentId ? { codes: above, name: (await parent.refetch()).data?.fullName ?? '' } : null);
  }

  return (
    <Field.Root disabled={!isReachable}>
      <Select
        aria-label={levelLabels[level]}
        blank={levelLabels[level]}
        choices={Object.fromEntries(places.map(({ id, name }) => [id, name]))}
        value={codes[above.length] ?? ''}
        onChange={(id) => void pick(id)}
      />
    </Field.Root>
  );
}

interface RegionSearchProps extends Pick<RegionPickerProps, 'onChange'> {
  value?: Region | null;
  label?: string;
  placeholder: string;
}

export function RegionSearch({ value, onChange, ...look }: RegionSearchProps): ReactNode {
  const [keyword, setKeyword] = useState('');
  const found = useQuery({
    ...query(searchRegions, { keyword: keyword.slice(0, 50) }),
    enabled: keyword !== '',
    placeholderData: keepPreviousData,
  }).data?.items;
  const options = useMemo(
    () => (found ?? []).map(({ codes, name }) => ({ value: codes.join(), label: name })),
    [found],
  );
  return (
    <Picker
      {...look}
      options={options}
      chosen={value && { value: value.codes.join(), label: value.name }}
      onSearch={setKeyword}
      onPick={(option) => onChange(found?.find(({ codes }) => codes.join() === option?.value) ?? null)}
    />
  );
}

/** A place at any of the four levels: found by name or pinyin, or chosen from the top down. */
export function RegionPicker({
  value,
  onChange,
  label,
  required,
  disabled,
  error,
  hint,
}: RegionPickerProps): ReactNode {
  return (
    <Stack role="group" aria-label={`选择${label}`} gap={2} gridColumn="1 / -1">
      <Labelled label={label} required={required} disabled={disabled} error={error} hint={hint}>
        <RegionSearch placeholder="输入地名或拼音查找，或在下面逐级选择" value={value} onChange={onChange} />
      </Labelled>
      {!disabled && (
        <SimpleGrid columns={{ base: 2, md: 4 }} gap={2}>
          {LEVELS.map((level) => (
            <LevelSelect key={level} level={level} codes={value?.codes ?? []} onPick={onChange} />
          ))}
        </SimpleGrid>
      )}
    </Stack>
  );
}
