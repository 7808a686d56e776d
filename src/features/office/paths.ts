import type { RecordPaths } from '@/ui/feature';

/** Every office form has the same four addresses under its own name. */
export function workbenchPaths(name: string): RecordPaths {
  const base = `/workbench/${name}`;
  return { list: `${base}/index`, create: `${base}/create`, edit: `${base}/edit/:id`, detail: `${base}/detail/:id` };
}

export const matterPaths = workbenchPaths('matter-audit');
