import { eq } from 'drizzle-orm';
import { budgetCategories, reportKinds } from '@/domain/projects/enums';
import type { AddendumValues, AgreementValues } from '@/domain/projects/placeholders';
import { dayLabel } from '@/domain/values/dates';
import { capitalAmount, formatFen } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { organizationUnits } from '@/server/platform/schema/identity';
import { homeUnitId } from '@/server/platform/tenancy/tenants';
import type { ChangeRow } from '../comparison';
import type { ProjectRow } from '../projects';
import type { Version } from '../versions';
import type { AgreementRow, Party } from './parties';

// What each placeholder is filled with.

/** Left for a pen, where the sentence would otherwise read as if nothing were missing. */
const BLANK = '＿＿＿＿';
/** What a change's reviewers compare, and no party agrees to. */
const UNAGREED = ['attachments', 'remark'];

const figure = (fen: number | null): string => (fen === null ? '' : formatFen(fen).replace('¥', ''));
const day = (date: string | null): string => (date ? dayLabel(date) : '');
const amount = (fen: number): Record<'金额' | '金额大写', string> => ({
  金额: figure(fen),
  金额大写: capitalAmount(fen),
});
const addressOf = ({ regionName, address }: Pick<Party, 'regionName' | 'address'>): string =>
  (regionName ?? '') + (address ?? '');
const byDate = (a: { dueDate: string }, b: { dueDate: string }): number => a.dueDate.localeCompare(b.dueDate);

/** The whole number is sensitive, and a file cannot ask for the permission to reveal it. */
const lastDigitsOf = ({ runtime }: TenantContext, { payeeBankAccount }: Party): string | null =>
  payeeBankAccount && runtime.vault.decrypt(payeeBankAccount).slice(-4);

const foundationOf = async (context: TenantContext): Promise<Party> =>
  only(
    await context.tx
      .select()
      .from(organizationUnits)
      .where(eq(organizationUnits.id, await homeUnitId(context))),
  );

/** What a text rests on. An addendum states its own change, whatever has been approved since. */
export async function termsOf(
  context: TenantContext,
  project: ProjectRow,
  party: Party,
  kind: AgreementRow['kind'],
): Promise<Record<string, string>> {
  return {
    甲方名称: (await foundationOf(context)).displayName,
    乙方名称: party.displayName,
    乙方信用代码: party.creditCode ?? '',
    收款账户: [party.payeeName, party.payeeBankName, lastDigitsOf(context, party)].join(' '),
    ...(kind === 'Main' && { 立项书: project.proposalId }),
    ...(kind === 'Main' && project.projectType === 'External' && { 预算: project.budgetText ?? '' }),
  };
}

function moneyTables(
  project: ProjectRow,
  version: Version,
  total: number,
): Pick<AgreementValues, '预算明细' | '拨款计划'> {
  // A partner in one of the foundation's own projects has a share of it, and is not shown the rest.
  const isWhole = project.projectType === 'External';
  const share = {
    序号: '1',
    预算项: '乙方承担的部分',
    类别: '',
    数量: '',
    单位: '',
    单价: '',
    说明: '',
    ...amount(total),
  };
  const budget = (version.budgetItems ?? []).map((line, index) => ({
    序号: String(index + 1),
    预算项: line.itemName,
    类别: budgetCategories[line.expenseCategory],
    数量: String(line.quantity ?? ''),
    单位: line.unit ?? '',
    单价: figure(line.unitPrice),
    说明: line.remark ?? '',
    ...amount(line.money),
  }));
  const plan = (version.paymentPlan ?? []).toSorted(byDate).map((line, index) => ({
    期次: String(index + 1),
    拨款日期: day(line.dueDate),
    拨款条件: line.condition ?? '',
    ...amount(line.money),
  }));
  const onRequest = { 期次: '—', 拨款日期: '按用款申请', 拨款条件: '用款申请经甲方批准', ...amount(total) };
  return { 预算明细: isWhole ? budget : [share], 拨款计划: isWhole && plan.length > 0 ? plan : [onRequest] };
}

interface Subject {
  project: ProjectRow;
  version: Version;
  party: Party;
  totalMoney: number;
  extraTerms: string | null;
}

export async function agreementValues(context: TenantContext, subject: Subject): Promise<AgreementValues> {
  const { project, version, party, totalMoney, extraTerms } = subject;
  const foundation = await foundationOf(context);
  const reports = project.projectType === 'External' ? (version.phases ?? []) : [];
  return {
    甲方名称: foundation.displayName,
    甲方信用代码: foundation.creditCode ?? '',
    甲方负责人: foundation.principalName ?? '',
    甲方地址: addressOf(foundation),
    乙方名称: party.displayName,
    乙方信用代码: party.creditCode ?? '',
    乙方负责人: party.principalName ?? '',
    乙方地址: addressOf(party),
    乙方联系人: party.contactName ?? '',
    乙方联系电话: party.contactMobilePhone ?? '',
    收款户名: party.payeeName ?? party.displayName,
    收款开户行: party.payeeBankName ?? BLANK,
    收款账号尾号: lastDigitsOf(context, party) ?? BLANK,
    项目名称: version.displayName ?? '',
    项目编号: project.code ?? '',
    合同编号: project.contractNo ?? project.code ?? '',
    项目地点: addressOf(version),
    项目背景: version.background ?? '',
    项目目标: version.goal ?? '',
    开始日期: day(version.startDate),
    结束日期: day(version.endDate),
    协议金额: figure(totalMoney),
    协议金额大写: capitalAmount(totalMoney),
    其他约定: extraTerms ?? '无。',
    ...moneyTables(project, version, totalMoney),
    项目指标: (version.indicators ?? []).map(({ name, target, unit }, index) => ({
      序号: String(index + 1),
      指标: name,
      目标值: String(target),
      单位: unit ?? '',
    })),
    报告安排: reports.toSorted(byDate).map(({ stage, dueDate }, index) => ({
      序号: String(index + 1),
      报告: reportKinds[stage],
      应提交日: day(dueDate),
    })),
  };
}

export function addendumValues(
  project: ProjectRow,
  main: AgreementRow,
  change: ChangeRow,
  total: number,
): AddendumValues {
  const isWhole = project.projectType === 'External';
  const leftOut = isWhole ? UNAGREED : [...UNAGREED, 'budgetItems', 'totalMoney', 'selfRaisedMoney', 'paymentPlan'];
  const share = { label: '协议金额', from: `原协议为 ${formatFen(main.totalMoney ?? 0)}`, to: formatFen(total) };
  const differences = [
    ...(change.diff ?? []).filter(({ field }) => !leftOut.includes(field)),
    ...(isWhole || total === main.totalMoney ? [] : [share]),
  ];
  return {
    原协议编号: main.code ?? '',
    变更编号: change.code ?? '',
    变更日期: day(change.changeDate),
    变更原因: change.reason ?? '',
    变更内容: differences.map(({ label, from, to }, index) => ({
      序号: String(index + 1),
      变更事项: label,
      变更前: from || '（无）',
      变更后: to || '（无）',
    })),
  };
}
