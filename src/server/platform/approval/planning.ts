import { routeObjection } from '@/machines/approval/checks';
import { phaseAccepts } from '@/machines/approval/decide';
import type { Context } from '../context';
import { rolledBack } from '../database/rows';
import { planAsSaved, routeFor, type Case, type Submission } from './case';
import { admit, refuseIfImpossible, refuseIfIncomplete } from './dispatch';

/** An admission may change the route, so one that would be refused is worked out again after a trial of it. */
export async function planSubmission(context: Context, approval: Case): Promise<Submission> {
  const { type, people, position, actor } = approval;
  const saved = await planAsSaved(context, approval);
  const { flow, origin } = saved;
  const isOpen = phaseAccepts(position.phase, 'StartAudit') || phaseAccepts(position.phase, 'Continue');
  const mayDiffer = type.rules.admit && flow.nodes.some(({ condition }) => condition);
  if (!mayDiffer || !isOpen || !actor.canSubmit || !routeObjection(saved.route)) return saved;

  const trial = { ...approval, rows: approval.rows.map((row) => ({ ...row })) };
  refuseIfIncomplete(trial);
  await rolledBack(context.tx, async () => {
    await type.rules.lock?.(context, trial.rows, false);
    await refuseIfImpossible(context, trial);
    await admit(context, trial);
  });
  return { ...saved, route: routeFor(type.record, flow.nodes, trial.rows, people, origin) };
}
