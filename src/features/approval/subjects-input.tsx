import { Flex, Tag } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { lookupQuery } from '@/api/lookup';
import type { Subject } from '@/domain/approval/flow';
import { role } from '@/domain/identity/role';
import { user } from '@/domain/identity/user';
import { Picker, type Option } from '@/ui/inputs/picker';

const keyOf = ({ kind, id }: Subject): string => `${kind}:${id}`;

/** Roles and people as one list: those that match a keyword, or those that are named. */
function useOptions(wanted: string | Subject[]): Option[] {
  const inputFor = (kind: Subject['kind']) =>
    typeof wanted === 'string'
      ? { keyword: wanted }
      : { ids: [0, ...wanted.filter((subject) => subject.kind === kind).map(({ id }) => id)] };
  const roles = useQuery({ ...lookupQuery(role.name, inputFor('Role')), placeholderData: keepPreviousData }).data
    ?.items;
  const users = useQuery({ ...lookupQuery(user.name, inputFor('User')), placeholderData: keepPreviousData }).data
    ?.items;
  return useMemo(
    () => [
      ...(roles ?? []).map(({ id, title }) => ({ value: `Role:${id}`, label: `角色：${title}` })),
      ...(users ?? []).map(({ id, title }) => ({ value: `User:${id}`, label: title })),
    ],
    [roles, users],
  );
}

export function SubjectsInput({
  value,
  onChange,
}: {
  value: Subject[];
  onChange: (subjects: Subject[]) => void;
}): ReactNode {
  const [keyword, setKeyword] = useState('');
  const [found, named] = [useOptions(keyword), useOptions(value)];
  function add(option: Option | null): void {
    const [kind, id] = option?.value.split(':') ?? [];
    if (option && !value.some((subject) => keyOf(subject) === option.value))
      onChange([...value, { kind: kind as Subject['kind'], id: Number(id) }]);
  }
  return (
    <>
      <Picker options={found} onSearch={setKeyword} onPick={add} placeholder="添加角色或人员" />
      <Flex gap={1.5} wrap="wrap" _empty={{ display: 'none' }}>
        {value.map((subject) => {
          const label = [...named, ...found].find((option) => option.value === keyOf(subject))?.label ?? '…';
          return (
            <Tag.Root
              key={keyOf(subject)}
              size="lg"
              variant="subtle"
              colorPalette={subject.kind === 'Role' ? 'brand' : 'blue'}
              minH={7}
              pe={0.5}
            >
              <Tag.Label>{label}</Tag.Label>
              <Tag.CloseTrigger
                type="button"
                aria-label={`移除 ${label}`}
                boxSize={6}
                cursor="pointer"
                onClick={() => onChange(value.filter((other) => other !== subject))}
              />
            </Tag.Root>
          );
        })}
      </Flex>
    </>
  );
}
