import { useQuery } from '@tanstack/react-query';
import type { ReactNode, Ref } from 'react';
import { query } from '@/api/queries';
import type { Choices } from '@/domain/records/fields';
import { dictionaryCalls } from '@/domain/reference/dictionary';
import { Select } from '../controls/controls';

interface DictionarySelectProps {
  /** The dictionary's key. */
  dictionary: string;
  value: string;
  onChange: (id: string | null) => void;
  ref?: Ref<HTMLSelectElement>;
}

/** A dictionary's active values by id, and of the retired ones those that are already chosen. */
export function useDictionary(key: string | undefined, chosen: string[]): Choices {
  const { data } = useQuery({
    ...query(dictionaryCalls.getValues, { key: key ?? '', includeRetired: true }),
    enabled: Boolean(key),
  });
  const offered = (data?.items ?? []).filter(({ id, isActive }) => isActive || chosen.includes(id));
  return Object.fromEntries(
    offered.map(({ id, displayName, isActive }) => [id, isActive ? displayName : `${displayName}（已停用）`]),
  );
}

export function DictionarySelect({ dictionary, onChange, ...props }: DictionarySelectProps): ReactNode {
  return (
    <Select
      {...props}
      choices={useDictionary(dictionary, [props.value])}
      blank="请选择"
      onChange={(id) => onChange(id || null)}
    />
  );
}
