import type { Declaration, Input } from '@/domain/records/declaration';
import { addDays, daysBetween, lastDayOf, monthsOf } from '@/domain/values/dates';
import type { RecordType } from '@/server/platform/context';
import { monthlyTypes } from '@/server/projects/monthly';
import { proposalTypes } from '@/server/projects/proposals';
import { summaryType } from '@/server/projects/reports';
import type { DemoUser } from './people';
import type { Filed, Stage } from './stage';

export const BOTH: DemoUser[] = ['officer', 'secretary'];

interface Plan {
  displayName: string;
  projectSeriesId: string;
  /** Days ago. */
  period: [start: number, end: number];
  progressDue?: number;
  budget: [activity: number, staff?: number];
  /** Days ago, yuan and the condition of each instalment. */
  instalments?: [due: number, money: number, condition: string][];
  goal: string;
  intentionId?: string;
}

/** Plays projects on a clock that is set back. Days count back from today. */
export class Director {
  readonly today: string;

  constructor(readonly stage: Stage) {
    this.today = stage.daysAgo(0);
  }

  ago = (days: number): string => addDays(this.today, -days);

  async file<D extends Declaration>(
    days: number,
    who: DemoUser,
    type: RecordType<D>,
    input: Input<D>,
    reviewers: DemoUser[] = ['officer'],
  ): Promise<Filed> {
    this.stage.daysAgo(days);
    const filed = await this.stage.create(who, type, input);
    await this.stage.approve(who, filed, reviewers);
    return filed;
  }

  async propose(
    kind: 'External' | 'Internal',
    { period: [start, end], budget, progressDue, instalments = [], ...plan }: Plan,
  ): Promise<string> {
    const proposal = {
      ...plan,
      year: Number(this.ago(start).slice(0, 4)),
      startDate: this.ago(start),
      endDate: this.ago(end),
      background: '示例县的孩子们课后缺少陪伴和学习资源（虚构）。',
      budgetItems: [
        kind === 'External'
          ? { itemName: '课程与物料', expenseCategory: 'ActivityCost' as const, money: budget[0] }
          : { itemName: '助学金', expenseCategory: 'Grant' as const, money: budget[0] },
        ...(budget[1] ? [{ itemName: '社工薪酬', expenseCategory: 'PersonnelSalary' as const, money: budget[1] }] : []),
      ],
      paymentPlan: instalments.map(([due, money, condition]) => ({ dueDate: this.ago(due), money, condition })),
      indicators: [{ name: '服务儿童', target: 300, unit: '人' }],
      phases: progressDue === undefined ? [] : [{ stage: 'ProgressReport' as const, dueDate: this.ago(progressDue) }],
    };
    return String(
      (
        await this.file(
          Math.max(start + 6, 1),
          kind === 'External' ? 'partner' : 'staff',
          proposalTypes[kind],
          proposal,
          BOTH,
        )
      ).id,
    );
  }

  /** The monthly summaries that fell due in the period, each filed two days after its month. */
  async recap(kind: 'External' | 'Internal', projectId: string, [start, end]: Plan['period']): Promise<void> {
    for (const date of monthsOf(this.ago(start), this.ago(end))) {
      const days = daysBetween(lastDayOf(date), this.today) - 2;
      const tasks = [{ content: '开展本月活动', completion: 'AllComplete' as const, result: '共 8 场' }];
      if (days > 0)
        await this.file(days, kind === 'External' ? 'partner' : 'staff', monthlyTypes[kind].recap, {
          projectId,
          date,
          tasks,
          serviceCount: 240,
        });
    }
  }

  summarise(days: number, projectId: string): Promise<Filed> {
    return this.file(days, 'partner', summaryType, {
      projectId,
      content: '<p>各项活动按计划完成。</p>',
      selfAssessment: '达到了预期的目标。',
    });
  }
}
