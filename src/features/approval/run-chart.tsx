import type { ReactNode } from 'react';
import type { AuditPhase } from '@/domain/terms/approval';
import { approvalChart } from '@/machines/paths/charts';
import { drawingOf } from '@/machines/paths/drawing';
import { Statechart } from '@/ui/statechart';

const { boxes, arrows } = drawingOf(approvalChart);
// The events that leave a state as it is are of use to a tester, and only crowd this page.
const DRAWING = { arrows, boxes: boxes.map(({ id, label }) => ({ id, label, notes: [] })) };

export const RunChart = ({ phase }: { phase: AuditPhase }): ReactNode => (
  <Statechart title={approvalChart.title} drawing={DRAWING} here={`${approvalChart.machine.id}.${phase}`} />
);
