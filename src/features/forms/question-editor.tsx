import { Flex, IconButton, Input, Span, Stack, Textarea } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { enums } from '@/domain/catalog/enums';
import { formCalls } from '@/domain/forms/custom-form';
import {
  cellTypes,
  hasOptions,
  optionSources,
  sourceOf,
  type CellType,
  type LineColumn,
  type OptionSource,
  type Question,
} from '@/domain/forms/question';
import type { Choices } from '@/domain/records/fields';
import { dictionaryCalls } from '@/domain/reference/dictionary';
import { Check, Labelled, Select } from '@/ui/controls/controls';
import { QuietButton } from '@/ui/page';

interface EditorProps {
  asked: Question;
  onChange: (asked: Question) => void;
}

export const newKey = (): string => `q${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;

/** An enum has no Chinese name, so it goes by its values. */
const ENUMS = Object.fromEntries(
  Object.entries(enums)
    .map(([name, choices]) => [
      name,
      Object.values(choices)
        .join('、')
        .replace(/^(.{24}).+/, '$1…'),
    ])
    .filter(([, text], index, all) => all.findIndex((other) => other[1] === text) === index),
) as Choices;

function OptionsEditor({ asked, onChange }: EditorProps): ReactNode {
  const source = sourceOf(asked) ?? 'CustomValues';
  const entries =
    useQuery({ ...query(dictionaryCalls.getTree, {}), enabled: source === 'DataDictionary' }).data?.items ?? [];
  const lookups = useQuery({ ...query(formCalls.getLookups, {}), enabled: source === 'Api' }).data?.items ?? [];
  const { Api, ...forAnyChoice } = optionSources;
  const named: Partial<Record<OptionSource, Choices>> = {
    Enum: ENUMS,
    DataDictionary: Object.fromEntries(
      entries.filter(({ isParent }) => isParent).map(({ key, displayName }) => [key ?? '', displayName]),
    ),
    Api: Object.fromEntries(lookups.map(({ name, label }) => [name, label])),
  };
  return (
    <>
      <Labelled label="选项来源">
        <Select
          choices={asked.type === 'Choice' ? { ...forAnyChoice, Api } : forAnyChoice}
          value={source}
          onChange={(next) => onChange({ ...asked, source: next as OptionSource, sourceName: undefined })}
        />
      </Labelled>
      {source === 'CustomValues' ? (
        <Labelled label="选项" hint="一行一个" required>
          <Textarea
            rows={5}
            value={asked.options?.join('\n') ?? ''}
            onChange={({ target }) => onChange({ ...asked, options: target.value.split('\n') })}
          />
        </Labelled>
      ) : (
        <Labelled
          label={optionSources[source]}
          required
          hint={source === 'Api' ? '只能用在基金会同事填写的表单里' : undefined}
        >
          <Select
            choices={named[source] ?? {}}
            blank="请选择"
            value={asked.sourceName ?? ''}
            onChange={(sourceName) => onChange({ ...asked, sourceName })}
          />
        </Labelled>
      )}
    </>
  );
}

const MOST_COLUMNS = 8;

function ColumnsEditor({ asked, onChange }: EditorProps): ReactNode {
  const { columns = [] } = asked;
  const set = (next: LineColumn[]): void => onChange({ ...asked, columns: next });
  return (
    <Stack gap={2}>
      <Span fontWeight="medium">列</Span>
      {columns.map((column, index) => (
        <Flex key={column.key} role="group" aria-label={`第 ${index + 1} 列`} gap={1.5} align="center">
          <Input
            aria-label="列名"
            flex={1}
            minW={0}
            maxLength={100}
            value={column.label}
            onChange={({ target }) => set(columns.with(index, { ...column, label: target.value }))}
          />
          <Select
            aria-label="类型"
            width="20"
            choices={cellTypes}
            value={column.type}
            onChange={(type) => set(columns.with(index, { ...column, type: type as CellType }))}
          />
          <Check
            flexShrink={0}
            gap={1}
            checked={column.required ?? false}
            onChange={(required) => set(columns.with(index, { ...column, required }))}
          >
            必填
          </Check>
          <IconButton
            variant="ghost"
            colorPalette="gray"
            size="2xs"
            aria-label="删除这一列"
            onClick={() => set(columns.toSpliced(index, 1))}
          >
            <X />
          </IconButton>
        </Flex>
      ))}
      <QuietButton
        size="xs"
        alignSelf="start"
        disabled={columns.length >= MOST_COLUMNS}
        onClick={() => set([...columns, { key: newKey(), label: '', type: 'Text' }])}
      >
        <Plus /> 添加一列
      </QuietButton>
    </Stack>
  );
}

/** The settings of one question. Its type is fixed, so that answers under its key always mean the same. */
export function QuestionEditor(props: EditorProps): ReactNode {
  const { asked, onChange } = props;
  return (
    <Stack gap={4}>
      <Labelled label="问题标题" required>
        <Input
          maxLength={100}
          value={asked.label}
          onChange={({ target }) => onChange({ ...asked, label: target.value })}
        />
      </Labelled>
      <Labelled label="填写提示">
        <Input
          maxLength={200}
          value={asked.hint ?? ''}
          onChange={({ target }) => onChange({ ...asked, hint: target.value || undefined })}
        />
      </Labelled>
      <Check checked={asked.required ?? false} onChange={(required) => onChange({ ...asked, required })}>
        必须填写
      </Check>
      {hasOptions(asked) && <OptionsEditor {...props} />}
      {asked.type === 'Lines' && <ColumnsEditor {...props} />}
    </Stack>
  );
}
