import { activityMenu } from '@/domain/activities/pages';
import { callMenu } from '@/domain/calls/pages';
import { cmsMenu, newsPage } from '@/domain/cms/pages';
import { financeMenu } from '@/domain/finance/pages';
import { formMenu } from '@/domain/forms/pages';
import { helpMenu } from '@/domain/help/pages';
import { officeMenu } from '@/domain/office/pages';
import { organisationMenu } from '@/domain/organisations/pages';
import { everyPage, isRecordPage } from '@/domain/pages/page';
import { payrollMenu } from '@/domain/payroll/pages';
import { peopleMenus } from '@/domain/people/pages';
import { projectMenus } from '@/domain/projects/pages';
import type { Choices } from '@/domain/records/fields';

export const areaMenus = [
  ...projectMenus,
  callMenu,
  ...peopleMenus,
  activityMenu,
  officeMenu,
  organisationMenu,
  formMenu,
  financeMenu,
  payrollMenu,
  cmsMenu,
  newsPage,
  helpMenu,
];

/** The types that the areas register, in the order of the menu. */
export const areaRecords = everyPage(areaMenus)
  .filter(isRecordPage)
  .map(({ record }) => record);

/** The approvable types, by the name that flows know them by. Sorted, so that the API and the tables ignore the menu's order. */
export const matterTypes: Choices = Object.fromEntries(
  areaRecords
    .flatMap(({ approval, label }) => (approval ? [[approval.matterType, approval.label ?? label] as const] : []))
    .toSorted(([one], [other]) => (one < other ? -1 : 1)),
);
