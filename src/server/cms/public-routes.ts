import { Readable } from 'node:stream';
import { websiteCalls } from '@/domain/calls/notice';
import { contentCalls } from '@/domain/cms/content';
import { getSwiperListByAnchor, publicCalls } from '@/domain/cms/public';
import { allowedExtension, isViewableImage } from '@/domain/files/attachments';
import type { Call, OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { publicCall, publicCallFile, publicCallList } from '@/server/calls/notice';
import type { TenantContext } from '@/server/platform/context';
import { openFile } from '@/server/platform/files/integrity';
import { resized } from '@/server/platform/files/pictures';
import type { StoredFile } from '@/server/platform/files/stores';
import { openRoute, type Download, type OpenRequest, type Route } from '@/server/platform/http/route';
import { countAttempt } from '@/server/platform/identity/throttle';
import { Refusal } from '@/server/platform/refusal';
import { allTenants, lookInTenant } from '@/server/platform/tenancy/tenants';
import { sha256 } from '@/server/platform/vault';
import type { Later } from './public-addresses';
import * as site from './public-content';
import { publicProject, publicProjects } from './public-projects';

/** The longest that a cache may go on showing what has been taken down. */
const CACHE_SECONDS = 60;

type Request = OpenRequest<unknown>;

/** One transaction in the tenant that the address names, or for a call of the app's, the header. */
async function inSite<Result>(request: Request, work: (context: TenantContext) => Promise<Result>): Promise<Result> {
  const { runtime, http, input, tenantId } = request;
  http.reply.headers({ 'access-control-allow-origin': '*', 'cross-origin-resource-policy': 'cross-origin' });
  const name = ((input as { tenant?: string }).tenant ?? String(tenantId)).toLowerCase();
  const active = (await allTenants(runtime)).filter(({ isActive }) => isActive);
  const tenant =
    active.find(({ id }) => String(id) === name) ??
    active.find(({ tenancyName }) => tenancyName.toLowerCase() === name);
  if (!tenant) throw new Refusal(404, '没有这个租户');
  return lookInTenant(runtime, tenant.id, work);
}

/** Marks the reply as fit to cache. True if the client has it already. */
function isUnchanged({ http: { request, reply } }: Request, version: string): boolean {
  const etag = `W/"${sha256(version).slice(0, 32)}"`;
  const isSame = request.headers['if-none-match']?.includes(etag) === true;
  reply.headers({ etag, 'cache-control': `public, max-age=${CACHE_SECONDS}` }).status(isSame ? 304 : 200);
  return isSame;
}

export function reading<C extends Call>(
  call: C,
  read: (context: TenantContext, input: ParsedInputOf<C>) => Promise<OutputOf<C> | Later<OutputOf<C>>>,
): Route {
  return openRoute<Call>(call, async (request) => {
    const found = await inSite(request, (context) => read(context, request.input as ParsedInputOf<C>));
    const result = typeof found === 'function' ? await (found as Later<OutputOf<C>>)() : found;
    isUnchanged(request, JSON.stringify(result));
    return result;
  });
}

/** A school or an office shares one address, so one article takes a few from it. */
async function praise(request: OpenRequest<{ id: string }>): Promise<{ praiseCount: number }> {
  const { runtime, http, input } = request;
  await inSite(request, (context) => site.refuseUnlessLive(context, input.id));
  const limits = [
    { key: `praise:${http.request.ip}`, attempts: 30, minutes: 1 },
    { key: `praise:${http.request.ip}:${input.id}`, attempts: 5, minutes: 24 * 60 },
  ];
  for (const limit of limits) await countAttempt(runtime, { ...limit, message: '点赞太频繁了，请过些时候再来' });
  return inSite(request, (context) => site.addPraise(context, input.id));
}

async function sendFile(
  request: Request,
  find: (context: TenantContext) => Promise<StoredFile>,
  size: Parameters<typeof resized>[1] = 'large',
): Promise<Download> {
  const stored = await inSite(request, find);
  const { id, contentType } = stored.file;
  // Never the original of a picture, which may say where it was taken, nor its name, which may say who is in it.
  const isPicture = isViewableImage(contentType);
  const fileName = isPicture ? `${id}.${allowedExtension(stored.file.fileName)}` : stored.file.fileName;
  if (isUnchanged(request, id + size)) return { fileName, contentType, body: Readable.from([]) };
  return isPicture ? { ...(await resized(stored, size)), fileName } : { ...stored.file, body: await openFile(stored) };
}

export const publicRoutes: Route[] = [
  reading(publicCalls.categories, site.publicCategories),
  reading(publicCalls.articles, site.publicArticles),
  reading(publicCalls.article, (context, { id }) => site.publicArticle(context, id)),
  reading(publicCalls.swipers, (context, { anchorName }) => site.publicSwipers(context, anchorName)),
  reading(publicCalls.links, site.publicLinks),
  reading(publicCalls.albums, site.publicAlbums),
  reading(publicCalls.photos, (context, { id, ...page }) => site.publicPhotos(context, id, page)),
  reading(publicCalls.projects, publicProjects),
  reading(publicCalls.project, (context, { id }) => publicProject(context, id)),
  reading(websiteCalls.calls, publicCallList),
  reading(websiteCalls.call, (context, { id }) => publicCall(context, id)),
  openRoute(publicCalls.praise, praise),
  openRoute(contentCalls.praise, praise),

  // Its tenant is in a header, so no cache may keep it.
  openRoute(getSwiperListByAnchor, (request) =>
    inSite(request, (context) => site.publicSwipers(context, request.input.anchorName)),
  ),

  openRoute(publicCalls.file, (request) =>
    sendFile(request, (context) => site.publicFile(context, request.input.id), request.input.size),
  ),
  openRoute(websiteCalls.file, (request) =>
    sendFile(request, (context) => publicCallFile(context, request.input.id, request.input.fileId)),
  ),
];
