import type { RecordPaths } from '@/ui/feature';

/** Every office form has the same four addresses under its own name. */
function workbenchPaths(name: string): RecordPaths {
  const base = `/workbench/${name}`;
  return { list: `${base}/index`, create: `${base}/create`, edit: `${base}/edit/:id`, detail: `${base}/detail/:id` };
}

export const matterPaths = workbenchPaths('matter-audit');
export const travelPaths = workbenchPaths('travelApproval');
export const vehiclePaths = workbenchPaths('vehicleUsageApplication');
export const subsidyPaths = workbenchPaths('privateCarPublicSubsidy');
export const borrowingPaths = workbenchPaths('itemBorrowing');
export const inventoryInPaths = workbenchPaths('inventoryIn');
export const inventoryOutPaths = workbenchPaths('inventoryOut');
export const STOCK_PATH = '/workbench/stock';
