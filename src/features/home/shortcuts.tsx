import { Plus } from 'lucide-react';
import { use, type ReactNode } from 'react';

import { content } from '@/domain/cms/content';
import { donation } from '@/domain/finance/donation';
import { expense } from '@/domain/finance/expense';
import { capitalApply, settlement } from '@/domain/finance/grants';
import { otherIncome } from '@/domain/finance/other-income';
import { permissionTo } from '@/domain/identity/permissions';
import { user } from '@/domain/identity/user';
import { matter } from '@/domain/office/matter';
import { travel } from '@/domain/office/travel';
import { pathsOf } from '@/domain/pages/page';
import { reimbursement } from '@/domain/payroll/reimbursement';
import { intention, projectInvite } from '@/domain/projects/intention';
import { proposals } from '@/domain/projects/proposal';
import { monitoring } from '@/domain/projects/reports';
import type { Declaration } from '@/domain/records/declaration';
import type { DefaultRole } from '@/domain/terms/default-roles';
import { RecordViews } from '@/ui/feature';
import { LinkButton } from '@/ui/page';
import { useViewer } from '@/ui/viewer';

const MOST = 3;

/** What each default role starts most often. */
const USUAL: Record<DefaultRole, Declaration[]> = {
  Admin: [user, matter],
  理事长: [matter, travel],
  秘书长: [matter, travel, reimbursement],
  财务: [donation, expense, otherIncome],
  项目官员: [projectInvite, proposals.Internal.record, monitoring],
  员工: [reimbursement, travel, matter],
  网站编辑: [content, reimbursement, matter],
  伙伴: [capitalApply, settlement, intention],
  审计师: [],
};

/** A role of the foundation's own making gets the first types that it may submit. */
export function Shortcuts(): ReactNode {
  const { roles, permissions } = useViewer();
  const views = use(RecordViews);
  const usual = Object.entries(USUAL).flatMap(([role, records]) => (roles.includes(role) ? records : []));
  return [...new Set(usual.length > 0 ? usual : views.map(({ record }) => record))]
    .filter((record) => permissions.includes(permissionTo('Create', record)))
    .slice(0, MOST)
    .map((record) => (
      <LinkButton key={record.name} quiet to={pathsOf(record).create}>
        <Plus />
        {record.label}
      </LinkButton>
    ));
}
