import { STAFF, user } from '@/domain/identity/user';
import { project } from '@/domain/projects/project';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { month, MONTHLY, NOTES, payroll } from './payroll';

const shareFields = {
  projectId: f.ref('项目', project),
  projectName: f.text('计入', { computed: true }),
  weight: f.decimal('比例或工时', { min: 0.01 }),
  /** Worked out by the server on a line that has a weight. */
  money: f.money('金额'),
};

function defineAssignment(name: 'payrollAssignment' | 'socialSecurityAssignment', label: string, service: string) {
  const lines = defineLines({
    name: `${name}Item`,
    label: `${label}明细`,
    of: name,
    fields: shareFields,
    title: 'projectName',
  });
  const record = defineRecord({
    ...MONTHLY,
    name,
    label,
    service,
    permission: `Pages.${service}`,
    fields: {
      month,
      userId: f.ref('员工', user, { required: true, among: STAFF }),
      payrollId: f.ref('工资', payroll, { computed: true, internal: true }),
      totalMoney: f.money('分摊总额', { computed: true }),
      items: linesField('分摊', lines, { required: true }),
      ...NOTES,
    },
    amount: 'totalMoney',
    filters: { month: 'contains', userId: 'equals' },
  });
  return { record, lines };
}

const pay = defineAssignment('payrollAssignment', '工资分摊', 'PayrollAssign');
const social = defineAssignment('socialSecurityAssignment', '社保分摊', 'SocialSecurityAssign');

export const { record: payAssignment, lines: payShare } = pay;
export const { record: socialAssignment, lines: socialShare } = social;
export type Assignment = typeof payAssignment;
