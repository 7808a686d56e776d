import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import { department } from '@/domain/approval/department';
import { user } from '@/domain/identity/user';
import { useField } from './form/inputs';
import { Chips } from './inputs/chips';
import { Labelled, toggled } from './inputs/controls';
import { Picker, type Option } from './inputs/picker';
import { Panel } from './page';
import { Blank } from './values';

const useDepartmentNames = (ids: string[]): Option[] =>
  (
    useQuery({ ...lookupQuery(department.name, { ids }), enabled: ids.length > 0, placeholderData: keepPreviousData })
      .data?.items ?? []
  )
    .filter(({ id }) => ids.includes(String(id)))
    .map(({ id, title }) => ({ value: String(id), label: title }));

export const DepartmentNames = ({ ids }: { ids: string[] | null }): ReactNode =>
  useDepartmentNames(ids ?? [])
    .map(({ label }) => label)
    .join('、') || <Blank />;

/** A section of the user form. */
export function UserDepartments(): ReactNode {
  const { value: ids, onChange, error } = useField(user, 'departmentIds');
  const [keyword, setKeyword] = useState('');
  const found = useQuery({ ...lookupQuery(department.name, { keyword }), placeholderData: keepPreviousData }).data
    ?.items;
  const options = useMemo(() => (found ?? []).map(({ id, title }) => ({ value: String(id), label: title })), [found]);
  const chosen = useDepartmentNames(ids);
  return (
    <Panel title="部门">
      <Labelled label="所在部门" hint="可以属于多个部门" error={error} maxW="lg">
        <Picker
          options={options}
          onSearch={setKeyword}
          onPick={(option) => option && onChange(toggled(ids, option.value, true))}
        />
        <Chips chosen={chosen} onRemove={(index) => onChange(ids.filter((id) => id !== chosen[index]?.value))} />
      </Labelled>
    </Panel>
  );
}
