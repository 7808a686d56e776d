import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { reviewerCalls } from '@/domain/approval/reviewer-calls';
import { chinaDate } from '@/domain/values/dates';
import { Notice } from '@/ui/states';

/** So that nobody forgets that their tasks are going elsewhere. */
export function AwayNotice(): ReactNode {
  const [today] = useState(() => chinaDate(new Date()));
  const current = useQuery(query(reviewerCalls.getAgents, {})).data?.items.find(({ startDate }) => startDate <= today);
  return (
    current && (
      <Notice status="info">
        休假代理中：到 {current.endDate} 为止，新到的审批交给{current.agentName}。
      </Notice>
    )
  );
}
