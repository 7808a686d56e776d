import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { Client } from './client';
import { PASSWORD, type Foundation } from './foundation';
import { isList, namesARecord, placeholderFor, takesInteger, type Operation } from './operations';
import { sampleOf } from './samples';

/** One of the insiders' things, with the ids that lead to it. */
export interface Target {
  id: string | number;
  record?: Declaration;
  version?: number;
  taskId?: string;
  fileId?: string;
}

interface Insiders {
  home: Foundation;
  partner: Client;
  partnerId: number;
  mark: string;
}

/** For the isolation suite: fills any call's parameters with the ids of the targets, as they stand when it is asked. */
export function aimAt(targets: Target[], { home, partner, partnerId, mark }: Insiders) {
  const valueFor = (name: string, schema: unknown) =>
    ({ keyword: mark, tenant: home.tenantId })[name] ?? placeholderFor(name, schema);

  /** The inputs that aim one call at the insiders: at the projects or at each record of its own service, or else at everything. */
  function inputsFor({ service, params, required, path }: Operation): Record<string, any>[] {
    const idParams = Object.keys(params).filter(namesARecord);
    if (idParams.length === 0) return [];
    const own = targets.filter(({ record }) => record?.service === service);
    const oneOfEach = targets.filter(
      ({ record }, index) => !record || targets.findLastIndex((other) => other.record === record) === index,
    );
    const isAboutProjects = idParams.every((name) => /projectId$/i.test(name));
    const others = isAboutProjects ? targets.filter(({ record }) => record?.name === 'project') : oneOfEach;
    return (own.length > 0 && !isAboutProjects ? own : others).flatMap((target) => {
      const { record, version, taskId, fileId } = target;
      function idFor(name: string) {
        const field = record?.fields[name];
        const to = field?.kind === 'ref' ? field.to : undefined;
        if (/^(organizationUnit|unit)Ids?$/.test(name)) return partnerId;
        if (to) return targets.findLast((other) => other.record?.name === to)?.id;
        if (/^taskIds?$/.test(name)) return taskId;
        if (/^attachmentIds?$/.test(name)) return fileId;
        return /userIds?$/i.test(name) ? partner.id : name === 'tenantId' ? home.tenantId : target.id;
      }
      const base = {
        ...Object.fromEntries(required.map((name) => [name, valueFor(name, params[name])])),
        ...(record && /\/(Create|Update)\w*$/.test(path) && sampleOf(record, home)),
        ...(record && {
          hostType: hostTypeOf(record),
          field: Object.keys(record.fields).find((name) => 'sensitive' in record.fields[name]!),
        }),
        ...(service === 'User' && { adminPassword: PASSWORD }),
        version,
        opinion: '意见',
      };
      const fitting = idParams.flatMap((name) => {
        const id = idFor(name);
        return id === undefined || (takesInteger(params[name]) && typeof id !== 'number')
          ? []
          : [[name, isList(params[name]) ? [id] : id] as const];
      });
      // All at once, and then without the optional ones, any of which might get the call refused before it does harm.
      const needed = fitting.filter(([name]) => required.includes(name));
      const variants = needed.length > 0 && needed.length < fitting.length ? [fitting, needed] : [fitting];
      return fitting.length > 0 ? variants.map((ids) => ({ ...base, ...Object.fromEntries(ids) })) : [];
    });
  }

  /** Inputs that differ only in what the call does not take are one request. */
  function distinctInputsFor(operation: Operation) {
    const keyOf = (input: Record<string, any>) =>
      JSON.stringify(Object.keys(operation.params).map((name) => input[name]));
    return [...new Map(inputsFor(operation).map((input) => [keyOf(input), input])).values()];
  }
  return { valueFor, inputsFor: distinctInputsFor };
}
