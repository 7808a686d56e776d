import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { reviewerCalls } from '@/domain/approval/reviewer-calls';
import type { Option } from '@/ui/inputs/combobox';
import { Picker } from '../inputs/picker';

const NOBODY: number[] = [];

/** The people of one's own organisation. Unlike the user picker it is open to partners. */
export function ColleaguePicker({
  chosen,
  except = NOBODY,
  onPick,
}: {
  /** The ids of people not to offer. */
  except?: number[];
  chosen?: Option | null;
  onPick: (option: Option | null) => void;
}): ReactNode {
  const [keyword, setKeyword] = useState('');
  const found = useQuery({ ...query(reviewerCalls.lookupColleagues, { keyword }), placeholderData: keepPreviousData })
    .data?.items;
  const options = useMemo(
    () =>
      (found ?? [])
        .filter(({ id }) => !except.includes(id))
        .map(({ id, title }) => ({ value: String(id), label: title })),
    [found, except],
  );
  return (
    <Picker options={options} chosen={chosen} onSearch={setKeyword} onPick={onPick} placeholder="输入姓名或拼音查找" />
  );
}
