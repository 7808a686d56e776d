import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { useParams, useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { lookupQuery } from '@/api/lookup';
import { ONCE, query } from '@/api/queries';
import { projectCalls } from '@/domain/projects/calls';
import { prefillOf, type PrefillSource } from '@/domain/projects/stage-calls';
import type { Filing, ProjectType } from '@/domain/projects/enums';
import { project } from '@/domain/projects/project';
import { fieldOf, type Declaration } from '@/domain/records/declaration';
import { isBlank } from '@/domain/records/read-field';
import { Labelled } from '@/ui/controls/controls';
import { FormPage } from '@/ui/form/form-page';
import { useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { asTyped, type FormValues } from '@/ui/inputs/form-values';
import { Picker } from '@/ui/inputs/picker';
import { Page } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useRecordId } from '@/ui/use-record';

type Source = keyof PrefillSource;

const isUntyped = (value: unknown): boolean =>
  Array.isArray(value) ? value.every((line: FormValues) => Object.values(line).every(isBlank)) : isBlank(value);

/** When another source is chosen, fills the fields that nobody has typed in. */
function Follow({ sources, start }: { sources: Source[]; start: FormValues }): null {
  const { record, form, dto } = useFormState();
  const chosen = JSON.stringify(useWatch({ control: form.control, name: sources }));
  const last = useRef({ chosen, filled: start });
  useEffect(() => {
    if (dto || chosen === last.current.chosen) return;
    last.current.chosen = chosen;
    const source = Object.fromEntries(sources.map((name) => [name, form.getValues(name) || undefined]));
    function fill(values: FormValues): void {
      if (chosen !== last.current.chosen) return;
      for (const [name, value] of Object.entries(values).filter(([key]) => !sources.includes(key as Source))) {
        const [field, now] = [fieldOf(record, name), form.getValues(name)];
        if (isUntyped(now) || JSON.stringify(now) === JSON.stringify(asTyped(field, last.current.filled[name])))
          form.setValue(name, asTyped(field, value));
      }
      last.current.filled = values;
    }
    request(prefillOf(record), source).then(fill, () => {});
  }, [chosen, dto, form, record, sources]);
  return null;
}

type FilingFormProps = ComponentProps<typeof FormPage> & {
  /** The fields whose choice lets the server fill in others. */
  sources?: Source[];
};

/** A form that a link can start: `?projectId=…&date=…` sets those fields, and what follows from them. */
export function FilingForm({ sources, children, preset, ...props }: FilingFormProps): ReactNode {
  const { record } = props;
  const [[search], params] = [useSearchParams(), useParams()];
  const linked = Object.fromEntries([...search, ...Object.entries(params)].filter(([name]) => name in record.fields));
  const isAsked = useRecordId(record) === undefined && sources?.some((name) => name in linked) === true;
  const prefill = useQuery({ ...query(prefillOf(record), linked, { quiet: true }), ...ONCE, enabled: isAsked });

  if (isAsked && !prefill.data) {
    return (
      <Page narrow>
        <Loaded query={prefill}>{() => null}</Loaded>
      </Page>
    );
  }
  const start = { ...preset, ...prefill.data, ...linked };
  return (
    <FormPage {...props} preset={start}>
      {sources && <Follow sources={sources} start={start} />}
      {children}
    </FormPage>
  );
}

interface ProjectInputProps {
  filing: Filing;
  projectType?: ProjectType;
  name?: string;
  disabled?: boolean;
}

/** Offers the projects whose stage allows this filing. */
export function ProjectInput({ filing, projectType, name = 'projectId', disabled }: ProjectInputProps): ReactNode {
  const { record, isAmending } = useFormState();
  const { value, onChange, error } = useField<Declaration, string>(record, name);
  const id = typeof value === 'string' ? value : null;
  const [keyword, setKeyword] = useState('');
  const found = useQuery({
    ...query(projectCalls.getOptions, { filing, projectType, keyword }),
    placeholderData: keepPreviousData,
  }).data?.items;
  const named = useQuery({ ...lookupQuery(project.name, { ids: id ? [id] : [] }), enabled: id !== null }).data
    ?.items[0];
  const options = useMemo(() => (found ?? []).map((item) => ({ value: item.id, label: item.displayName })), [found]);
  const label = named?.title ?? options.find((option) => option.value === id)?.label ?? '';
  return (
    <Labelled
      label="项目"
      required
      error={error}
      disabled={disabled || isAmending}
      hint={found?.length === 0 && !keyword ? '现在没有处于相应阶段的项目' : undefined}
    >
      <Picker
        options={options}
        chosen={id ? { value: id, label } : null}
        onSearch={setKeyword}
        onPick={(option) => onChange(option?.value ?? null)}
      />
    </Labelled>
  );
}
