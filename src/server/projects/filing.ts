import { projectTypes, type Filing, type ProjectType } from '@/domain/projects/enums';
import { fieldOf, type Declaration, type Values } from '@/domain/records/declaration';
import {
  recordType,
  type Change,
  type Context,
  type RecordTable,
  type RecordType,
  type Row,
  type Rules,
} from '@/server/platform/context';
import { invalidField } from '@/server/platform/refusal';
import { columnOf } from '@/server/platform/schema/record-table';
import { briefOnProject } from './briefing';
import { claimDuty, freeDuty, meetDuty, refuseUnlessOpen, type DutyRow } from './duties';
import { fillingIn, type Prefill } from './prefill';
import {
  announceProject,
  projectNamed,
  projectOf,
  refuseUnlessFileable,
  refuseUnlessLive,
  unitNamed,
  type ProjectRow,
} from './projects';

type Filed<D extends Declaration> = Values<D> & { id?: string };
type Step<D extends Declaration, Result = unknown> = (
  context: Context,
  project: ProjectRow,
  filed: Filed<D>,
) => Promise<Result>;

interface FilingRules<D extends Declaration> extends Pick<Rules<D>, 'validate' | 'warn'> {
  projectType: ProjectType;
  filing: Filing;
  /** Follows the project's name in the record's title. */
  caption: Step<D, string>;
  prefill?: Prefill;
  derive?: Step<D, Partial<Values<D>>>;
  /** Asked when it is saved, and again when it is submitted. */
  check?: Step<D>;
  /** Asked when it is submitted, and again at the last approval. */
  admit?: Step<D>;
  /** Asked when it is submitted only. */
  submitted?: Step<D>;
  /** The figures that it keeps as they are when it is submitted. */
  figures?: Step<D, Partial<Values<D>>>;
  /** The duty that it meets; null for none. */
  duty?: Step<D, DutyRow | undefined | null>;
  approved?: Step<D>;
  voided?: Step<D>;
  filters?: Partial<Rules<D>['filters']>;
}

/** More than a follow-up: what is computed from other records may be worked out again. */
export const isRevised = (record: Declaration, { before, changed }: Pick<Change, 'before' | 'changed'>): boolean =>
  !before || [...changed].some((name) => !fieldOf(record, name).followUp);

/** A type that is filed on a project: the stage must allow it, and it may meet a duty. */
export function filedType<D extends Declaration>(
  record: D,
  table: RecordTable,
  own: NoInfer<FilingRules<D>>,
): RecordType<D> {
  const { filing, prefill, filters } = own;
  const lockedFor = (context: Context, values: Record<string, unknown>): Promise<ProjectRow> =>
    projectOf(context, values.projectId as string, true);
  const each =
    <Result>(step: (context: Context, project: ProjectRow, row: Filed<D> & { id: string }) => Promise<Result>) =>
    async (context: Context, rows: Row[]): Promise<Result[]> => {
      const results = [];
      for (const row of rows) {
        const project = await lockedFor(context, row);
        results.push(await step(context, project, row as Filed<D> & { id: string }));
        await announceProject(context, project);
      }
      return results;
    };

  const rules: Rules = {
    validate: own.validate as Rules['validate'],
    warn: own.warn as Rules['warn'],
    brief: (context, row) => briefOnProject(context, row.projectId as string),
    resolve: prefill && fillingIn(prefill),
    filters: {
      projectName: projectNamed(columnOf(table, 'projectId')),
      orgName: unitNamed(columnOf(table, 'organizationUnitId')),
      ...filters,
    },

    async derive(context, change) {
      if (!isRevised(record, change)) return {};
      if (!change.values.projectId) throw invalidField('projectId', '项目不能为空');
      const [project, values] = [await lockedFor(context, change.values), change.values as Filed<D>];
      if (project.projectType !== own.projectType)
        throw invalidField('projectId', `“${project.displayName}”不是${projectTypes[own.projectType]}`);
      const caption = `${project.displayName} ${await own.caption(context, project, values)}`;
      return {
        caption,
        organizationUnitId: project.organizationUnitId,
        ...(await own.derive?.(context, project, values)),
      };
    },

    async check(context, change) {
      const project = await lockedFor(context, change.values);
      if (isRevised(record, change)) {
        refuseUnlessFileable(project, filing);
        await own.check?.(context, project, { ...change.values, id: change.before?.id } as Filed<D>);
      } else refuseUnlessLive(project);
    },

    admit: each(async (context, project, row) => {
      refuseUnlessFileable(project, filing);
      await own.check?.(context, project, row);
      await own.admit?.(context, project, row);
      await own.submitted?.(context, project, row);

      const duty = own.duty ? await own.duty(context, project, row) : null;
      await (duty === null ? freeDuty(context, row.id) : claimDuty(context, refuseUnlessOpen(duty, row.id), row.id));
      return (await own.figures?.(context, project, row)) ?? {};
    }),

    applyEffect: each(async (context, project, row) => {
      refuseUnlessLive(project);
      await own.admit?.(context, project, row);
      await meetDuty(context, row.id);
      await own.approved?.(context, project, row);
    }),

    undoEffect: each(async (context, project, row) => {
      refuseUnlessLive(project);
      await own.voided?.(context, project, row);
    }),

    release: each((context, _project, row) => freeDuty(context, row.id)),
  };
  return { ...recordType(record, table), rules };
}
