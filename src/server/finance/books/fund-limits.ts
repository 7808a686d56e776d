import { conflict } from '@/server/platform/refusal';
import type { ProjectRow } from '@/server/projects/projects';
import type { FundRow } from './funds';

// When and on what a fund's money, and its goods, may be used.

export function refuseOutOfTerm({ name, startDate, endDate }: FundRow, date: string): void {
  if (date < (startDate ?? date)) throw conflict(`“${name}”从 ${startDate} 起才能使用`);
  if (date > (endDate ?? date)) throw conflict(`“${name}”只能用到 ${endDate}`);
}

export function refuseOtherPurpose(fund: FundRow, project: ProjectRow | undefined): void {
  if (
    fund.kind === 'Unrestricted' ||
    (project
      ? fund.kind === 'General' || [project.fundId, ...(project.otherFundIds ?? [])].includes(fund.id)
      : fund.paysOverhead)
  )
    return;
  throw conflict(
    project
      ? `“${fund.name}”是限定性资金，不是项目“${project.displayName}”的资金来源`
      : `“${fund.name}”是限定性资金，只能用于以它为资金来源的项目`,
  );
}
