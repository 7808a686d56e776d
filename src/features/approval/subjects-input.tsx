import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import type { NamedSubject, Subject } from '@/domain/approval/flow';
import { role } from '@/domain/identity/role';
import { user } from '@/domain/identity/user';
import { subjectKinds } from '@/domain/terms/approval';
import { Chips } from '@/ui/inputs/chips';
import type { Option } from '@/ui/inputs/combobox';
import { Picker } from '@/ui/inputs/picker';

const keyOf = (subject: Subject): string => ('id' in subject ? `${subject.kind}:${subject.id}` : subject.kind);

const LEADER: Option = { value: 'DepartmentLeader', label: subjectKinds.DepartmentLeader };

/** Roles and people as one list: those that match a keyword, or those that are named. */
function useOptions(wanted: string | Subject[]): Option[] {
  const inputFor = (kind: NamedSubject['kind']) =>
    typeof wanted === 'string'
      ? { keyword: wanted }
      : { ids: [...new Set([0, ...wanted.flatMap((subject) => (subject.kind === kind ? [subject.id] : []))])] };
  const roles = useQuery({ ...lookupQuery(role.name, inputFor('Role')), placeholderData: keepPreviousData }).data
    ?.items;
  const users = useQuery({ ...lookupQuery(user.name, inputFor('User')), placeholderData: keepPreviousData }).data
    ?.items;
  const hasLeader = typeof wanted !== 'string' || `${LEADER.label} bumenfuzeren bmfzr`.includes(wanted);
  return useMemo(
    () => [
      ...(hasLeader ? [LEADER] : []),
      ...(roles ?? []).map(({ id, title }) => ({ value: `Role:${id}`, label: `角色：${title}` })),
      ...(users ?? []).map(({ id, title }) => ({ value: `User:${id}`, label: title })),
    ],
    [hasLeader, roles, users],
  );
}

export type NameOf = (subject: Subject) => string;

export function useSubjectNames(subjects: Subject[]): NameOf {
  const named = useOptions(subjects);
  return (subject) => named.find(({ value }) => value === keyOf(subject))?.label ?? '…';
}

export function SubjectsInput({
  value,
  onChange,
}: {
  value: Subject[];
  onChange: (subjects: Subject[]) => void;
}): ReactNode {
  const [keyword, setKeyword] = useState('');
  const [found, nameOf] = [useOptions(keyword), useSubjectNames(value)];
  function add(option: Option | null): void {
    const [kind, id] = option?.value.split(':') ?? [];
    if (option && !value.some((subject) => keyOf(subject) === option.value))
      onChange([...value, id ? { kind: kind as NamedSubject['kind'], id: Number(id) } : { kind: 'DepartmentLeader' }]);
  }
  return (
    <>
      <Picker options={found} onSearch={setKeyword} onPick={add} placeholder="添加角色或人员" />
      <Chips
        chosen={value.map((subject) => ({ value: keyOf(subject), label: nameOf(subject) }))}
        onRemove={(index) => onChange(value.toSpliced(index, 1))}
      />
    </>
  );
}
