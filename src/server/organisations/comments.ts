import { eq } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { commentCalls, orgComment, TOP_SCORE } from '@/domain/organisations/comment';
import { recordType } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { forbidden } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { orgComments } from './tables';

export const commentType = recordType(orgComment, orgComments, {
  validate: ({ score }) =>
    score !== null && score > TOP_SCORE ? [{ field: 'score', message: `评分最高 ${TOP_SCORE} 分` }] : [],
  check({ caller }, { before, changed }) {
    if (before && before.creatorUserId !== caller.userId && [...changed].some((name) => name !== 'isHidden'))
      throw forbidden('别人写的评价只能隐藏，不能修改');
  },
  // A hidden comment stays on view to those who could show it again.
  listed: (caller) => (may(caller, 'Edit', orgComment) ? undefined : eq(orgComments.isHidden, false)),
});

export const commentRoutes: Route[] = [commentCalls.hide, commentCalls.show].map((call) =>
  route(call, needs(permissionTo('Edit', orgComment)), (context, { id }) =>
    records(context, commentType).update(id, { isHidden: call === commentCalls.hide }),
  ),
);
