import { Flex, SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { enrolmentCalls, MOST_AT_ONCE } from '@/domain/people/enrolment';
import { project } from '@/domain/projects/project';
import { UUID } from '@/domain/records/read-field';
import { Check, Labelled, Select, toggled } from '@/ui/controls/controls';
import { SearchInput } from '@/ui/inputs/search-input';
import { Loading } from '@/ui/states';

interface ProjectSelectProps {
  value: string;
  onChange: (projectId: string) => void;
  error?: string;
}

/** The running projects that the viewer may work on, which for a partner include those it is only assigned to. */
export function ProjectSelect({ value, onChange, error }: ProjectSelectProps): ReactNode {
  const projects = useQuery(query(enrolmentCalls.getProjects, {}, { alsoOn: [project.service] })).data?.items;
  const chosen = projects?.find(({ id }) => id === value);
  const hint = projects?.length === 0 ? '没有进行中的项目' : chosen && `${chosen.startDate} 至 ${chosen.endDate}`;
  return (
    <Labelled label="项目" required hint={hint} error={error} maxW="md">
      <Select
        choices={Object.fromEntries((projects ?? []).map(({ id, displayName }) => [id, displayName]))}
        blank="请选择"
        value={value}
        onChange={onChange}
      />
    </Labelled>
  );
}

export interface Candidate {
  id: string;
  name: string;
  /** What tells two of one name apart. */
  note: string;
}

interface ChecklistProps {
  candidates: Candidate[] | undefined;
  chosen: string[];
  onChange: (ids: string[]) => void;
  keyword: string;
  onSearch: (keyword: string) => void;
  /** Why there may be nobody to choose. */
  emptyHint: string;
  error?: string;
}

/** Who was ticked stays ticked while the search changes. */
export function Checklist({
  candidates,
  chosen,
  onChange,
  keyword,
  onSearch,
  emptyHint,
  error,
}: ChecklistProps): ReactNode {
  const [ids, ticked] = [candidates?.map(({ id }) => id) ?? [], new Set(chosen)];
  const isAll = ids.length > 0 && ids.every((id) => ticked.has(id));
  const tickAll = (checked: boolean): void =>
    onChange(checked ? [...new Set([...chosen, ...ids])] : chosen.filter((id) => !ids.includes(id)));
  return (
    <Stack role="group" aria-label="选择受益人" gap={3}>
      <Flex gap={4} align="center" wrap="wrap">
        <SearchInput
          aria-label="查找受益人"
          placeholder="姓名、拼音或编号"
          maxW="xs"
          value={keyword}
          onSearch={onSearch}
        />
        {ids.length > 0 && (
          <Check checked={isAll} onChange={tickAll}>
            全选 {ids.length} 位
          </Check>
        )}
        <Text role="status" color="fg.muted">
          已选 {chosen.length} 位
        </Text>
      </Flex>
      {!candidates && <Loading />}
      {candidates?.length === 0 && <Text color="fg.muted">{keyword ? '没有找到。' : emptyHint}</Text>}
      {ids.length === MOST_AT_ONCE && <Text color="fg.muted">只列出了前 {MOST_AT_ONCE} 位，其余的请用查找。</Text>}
      <SimpleGrid
        gridTemplateColumns="repeat(auto-fill, minmax(min(210px, 100%), 1fr))"
        gap={3}
        maxH={80}
        overflowY="auto"
        position="relative"
        p={0.5}
      >
        {candidates?.map(({ id, name, note }) => (
          <Check key={id} checked={ticked.has(id)} onChange={(checked) => onChange(toggled(chosen, id, checked))}>
            {name}{' '}
            <Span color="fg.muted" fontSize="xs" fontWeight="normal">
              {note}
            </Span>
          </Check>
        ))}
      </SimpleGrid>
      {error && (
        <Text role="alert" color="fg.error">
          {error}
        </Text>
      )}
    </Stack>
  );
}

export interface Choice {
  projectId: string;
  setProjectId: (id: string) => void;
  chosen: string[];
  setChosen: (ids: string[]) => void;
  keyword: string;
  setKeyword: (keyword: string) => void;
}

/** A project and some people, either of which a link may have chosen. */
export function useChoice(): Choice {
  const [search] = useSearchParams();
  const linked = (name: string): string[] => search.getAll(name).filter((id) => UUID.test(id));
  const [projectId, setProject] = useState(linked('projectId')[0] ?? '');
  const [chosen, setChosen] = useState(linked('beneficiaryId'));
  const [keyword, setKeyword] = useState('');
  function setProjectId(id: string): void {
    // Those ticked for one project may not be on another's list.
    if (projectId) setChosen(linked('beneficiaryId'));
    setProject(id);
  }
  return { projectId, setProjectId, chosen, setChosen, keyword, setKeyword };
}
