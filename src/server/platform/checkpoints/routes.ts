import { Readable } from 'node:stream';
import { desc } from 'drizzle-orm';
import { checkpointMail } from '@/domain/services/checkpoint-mail';
import { smtp } from '@/domain/services/smtp';
import { checkpointCalls } from '@/domain/upkeep/checkpoints';
import { UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { needs, route, type Route } from '../http/route';
import { notFound } from '../refusal';
import { checkpoints } from '../schema/checkpoints';
import { settingsOf, settingsRoutes } from '../services/settings';
import { fileOf, lineOf } from './copy';
import { checkpointNumbered } from './sign';

const access = needs(UPKEEP_PERMISSION);

export const checkpointRoutes: Route[] = [
  route(checkpointCalls.getAll, access, async (context, { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }) => {
    const { tx } = context;
    const isUnsent = (await settingsOf(context, checkpointMail)) !== null && !(await settingsOf(context, smtp));
    const page = tx.select().from(checkpoints).orderBy(desc(checkpoints.no)).limit(maxResultCount).offset(skipCount);
    return { totalCount: await tx.$count(checkpoints), items: (await page).map(lineOf), isUnsent };
  }),
  route(checkpointCalls.download, access, async (context, { id }) => {
    const checkpoint = await checkpointNumbered(context, id);
    if (!checkpoint) throw notFound('存证');
    const { filename, content } = fileOf(context.runtime.vault, checkpoint);
    return { fileName: filename, contentType: 'application/json', body: Readable.from([content]) };
  }),
  ...settingsRoutes(checkpointMail),
];
