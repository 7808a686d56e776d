import { z } from 'zod';
import { callsOf, typed } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { fieldsShape } from '@/domain/records/schemas';
import { appCall } from '@/domain/wire/call';
import { uuid } from '@/domain/wire/params';

export const commentHosts = { CmsContent: '文章', Album: '相册' } as const;
export type CommentHost = keyof typeof commentHosts;

/** What colleagues say about an article or an album. The website never sees it. */
export const comment = defineRecord({
  name: 'comment',
  label: '评论',
  service: 'Comment',
  permission: 'Pages.Comment',
  tenantWide: true,
  fields: {
    content: f.longText('内容', { required: true, maxLength: 2000 }),
    hostType: f.choice('对象类型', commentHosts, { required: true }),
    hostId: f.text('对象', { required: true, internal: true, format: (text) => ({ value: text.toLowerCase() }) }),
    hostTitle: f.text('评论的是', { computed: true, virtual: true }),
    parentId: f.ref('回复', 'comment'),
  },
  title: 'content',
  filters: { hostType: 'equals', hostId: 'equals', parentId: 'equals' },
});

const reply = z.object({ parentId: uuid, ...fieldsShape({ content: comment.fields.content }) });

export const replyToComment = appCall(comment.service)(
  'POST',
  'Reply',
  typed<{ parentId: string; content: string }>(reply),
  callsOf(comment).get.output,
);
