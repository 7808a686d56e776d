import { Button, Flex, Grid, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import type { RecordId } from '@/domain/records/fields';
import { filtersOf, type Filter } from '@/domain/records/filters';
import { readField } from '@/domain/records/read-field';
import { divisionCalls, LEVELS, REGION_CODES } from '@/domain/reference/division';
import { Select } from '../controls/controls';
import { useDictionary } from '../inputs/dictionary-select';
import { RecordPicker } from '../inputs/picker';
import { RegionSearch } from '../inputs/region-picker';
import { DateSearch, SearchInput } from '../inputs/search-input';
import { useIsMobile } from '../preferences';
import type { Filtering } from './use-list';

const COLUMNS = 3;

function DictionaryFilter({
  dictionary,
  ...props
}: {
  dictionary: string;
  value: string;
  onChange: (id: string) => void;
}): ReactNode {
  return <Select {...props} choices={useDictionary(dictionary, [props.value])} blank="不限" />;
}

/** One search box for a place at any level. It sets the four codes. */
function RegionFilter({ list: { params, set } }: { list: Filtering }): ReactNode {
  const depth = REGION_CODES.findLastIndex((name) => params[name]);
  const id = params[REGION_CODES[depth] ?? ''] ?? '';
  const { data } = useQuery({
    ...query(divisionCalls[LEVELS[depth] ?? 'province'].get, { id }, { quiet: true }),
    enabled: id !== '',
  });
  return (
    <RegionSearch
      label="地区"
      placeholder="省、市、区县或乡镇"
      value={id ? { codes: REGION_CODES.flatMap((name) => params[name] ?? []), name: data?.fullName ?? id } : null}
      onChange={(place) =>
        set(Object.fromEntries(REGION_CODES.map((name, index) => [name, place?.codes[index] ?? ''])))
      }
    />
  );
}

/** A hint that gives an example helps someone who filters as much as someone who fills in. */
const exampleOf = ({ hint }: Filter['field']): string | undefined => (hint?.startsWith('如') ? hint : undefined);

function FilterInput({
  filter: { param, field },
  list,
  label,
}: {
  filter: Filter;
  list: Filtering;
  label: string;
}): ReactNode {
  const props = { 'aria-label': label, value: list.params[param] ?? '' };
  const change = (value: string): void => list.set({ [param]: value });
  if (param === 'provinceId') return <RegionFilter list={list} />;
  if (field.kind === 'choice') return <Select {...props} choices={field.choices} blank="不限" onChange={change} />;
  if (field.kind === 'boolean')
    return <Select {...props} choices={{ true: '是', false: '否' }} blank="不限" onChange={change} />;
  if (field.kind === 'date') return <DateSearch {...props} onSearch={change} />;
  if (field.kind === 'ref' && field.dictionary)
    return <DictionaryFilter {...props} dictionary={field.dictionary} onChange={change} />;
  if (field.kind === 'ref') {
    const id = (readField(field, props.value).value ?? null) as RecordId | null;
    return <RecordPicker label={label} to={field.to} value={id} onChange={(picked) => change(String(picked ?? ''))} />;
  }
  const placeholder = param === 'keyword' ? '名称、拼音或编号' : exampleOf(field);
  return <SearchInput {...props} minW={0} placeholder={placeholder} onSearch={change} />;
}

const isDateRange = (list: Filtering, name: string): boolean =>
  filtersOf(list.record).some(({ column, test, field }) => column === name && test === 'from' && field.kind === 'date');

/** Two dates fit only the middle column, which is wider. */
function datesInMiddle(list: Filtering, names: string[]): string[] {
  const placed = [...names];
  for (let middle = 1; middle < names.length; middle += COLUMNS) {
    const at = [middle, middle - 1, middle + 1].find((index) => isDateRange(list, names[index] ?? ''));
    if (at !== undefined) placed.splice(middle, 0, ...placed.splice(at, 1));
  }
  return placed;
}

function FilterControl({ name, list }: { name: string; list: Filtering }): ReactNode {
  const own = filtersOf(list.record).filter(({ param, column }) => param === name || column === name);
  const [from, to] = [own.find(({ test }) => test === 'from'), own.find(({ test }) => test === 'to')];
  const id = useId();
  const [filter] = own;
  if (!filter) return null;
  const label = name === 'provinceId' ? '地区' : filter.field.label;
  // On a phone two dates need the whole width.
  const isTwoDates = isDateRange(list, name);
  return (
    <Flex
      role="group"
      aria-describedby={id}
      align="center"
      gap={2}
      minW={0}
      wrap={isTwoDates ? { smDown: 'wrap' } : undefined}
    >
      <Span id={id} color="fg.muted" flexShrink={0} minW="4em" w={{ smDown: '5em' }} textAlign={{ md: 'end' }}>
        {label}
      </Span>
      {from && to ? (
        <Flex align="center" gap={2} flex={{ base: isTwoDates ? '1 1 100%' : 1, sm: 1 }} minW={0}>
          <FilterInput filter={from} list={list} label={`${label}从`} />
          <Span color="fg.muted">至</Span>
          <FilterInput filter={to} list={list} label={`${label}至`} />
        </Flex>
      ) : (
        <FilterInput filter={filter} list={list} label={label} />
      )}
    </Flex>
  );
}

/**
 * One row of filters, which unfolds. It starts unfolded when a filter beyond that row is set.
 * On a phone that would push the list out of sight, so it adds only the ones in use.
 */
export function FilterBar({ list, names }: { list: Filtering; names: string[] }): ReactNode {
  const isMobile = useIsMobile();
  const folded = isMobile ? 1 : COLUMNS;
  const inUse = filtersOf(list.record).flatMap(({ param, column }) => (list.params[param] ? (column ?? param) : []));
  const beyond = names.slice(folded).filter((name) => inUse.includes(name));
  // As they were at the last folding, so that a filter does not vanish while it is being cleared.
  const [added, setAdded] = useState(isMobile ? beyond : []);
  const [isUnfolded, setUnfolded] = useState(!isMobile && beyond.length > 0);
  const shown = names.filter((name, index) => isUnfolded || index < folded || added.includes(name));
  const hiddenInUse = beyond.filter((name) => !added.includes(name)).length;
  function toggle(): void {
    setAdded(isMobile ? beyond : []);
    setUnfolded(!isUnfolded);
  }
  const [resets, setResets] = useState(0);
  const reset = (): void => {
    list.reset();
    // New inputs, so that text that had not yet settled goes too.
    setResets(resets + 1);
  };
  return (
    <Flex role="search" direction={{ base: 'column', lg: 'row' }} gap={{ base: 1, lg: 4 }} align={{ lg: 'start' }}>
      <Grid
        key={resets}
        flex={1}
        minW={0}
        templateColumns={{ base: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) minmax(0, 1.4fr) minmax(0, 1fr)' }}
        columnGap={5}
        rowGap={3}
      >
        {(isMobile ? shown : datesInMiddle(list, shown)).map((name) => (
          <FilterControl key={name} name={name} list={list} />
        ))}
        {list.filterErrors.length > 0 && (
          <Text role="alert" color="fg.error" gridColumn="1 / -1">
            {list.filterErrors.join('；')}。这个条件没有生效。
          </Text>
        )}
      </Grid>
      <Flex justify="end">
        <Button variant="ghost" colorPalette="gray" onClick={reset}>
          重置
        </Button>
        {names.length > folded && (
          <Button variant="ghost" px={2} aria-expanded={isUnfolded} onClick={toggle}>
            {isUnfolded ? '收起' : `更多条件${hiddenInUse > 0 ? `（${hiddenInUse}）` : ''}`}
            {isUnfolded ? <ChevronUp /> : <ChevronDown />}
          </Button>
        )}
      </Flex>
    </Flex>
  );
}
