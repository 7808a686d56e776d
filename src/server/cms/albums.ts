import { and, asc, desc, eq, sql, type SQL } from 'drizzle-orm';
import { album, albumCalls, photo, type Photo } from '@/domain/cms/album';
import { allowedExtension, IMAGE_EXTENSIONS, notAnImage } from '@/domain/files/attachments';
import { permissionTo } from '@/domain/identity/permissions';
import { recordType, type Context, type Runtime, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import type { Content } from '@/server/platform/file-store';
import { findAttachment } from '@/server/platform/files/access';
import { openFile } from '@/server/platform/files/integrity';
import { withoutLocation } from '@/server/platform/files/pictures';
import { scratchFolderOf } from '@/server/platform/files/scratch';
import { locate } from '@/server/platform/files/stores';
import { receiveUploads, type Upload } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { listRecords } from '@/server/platform/records/list';
import { findRow } from '@/server/platform/records/read';
import { idFromText } from '@/server/platform/records/scope';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records, type Written } from '@/server/platform/writing/records';
import { removeComments } from './comments';
import { albums, photos } from './tables';

interface Cover {
  albumId: string;
  coverPhotoId: string;
  coverFile: string;
  photoCount: number;
}

/** For each album that has any of these photos: how many, and the chosen cover or else the first. */
export function coversOf({ tx }: TenantContext, albumIds: string[], among?: SQL): Promise<Cover[]> {
  const photoCount = sql`count(*) over (partition by ${photos.albumId})`.mapWith(Number);
  return tx
    .selectDistinctOn([photos.albumId], {
      albumId: photos.albumId,
      coverPhotoId: photos.id,
      coverFile: photos.file,
      photoCount,
    })
    .from(photos)
    .where(and(isAnyOf(photos.albumId, albumIds), among))
    .orderBy(asc(photos.albumId), desc(photos.isCover), asc(photos.id));
}

export const albumType = recordType(album, albums, {
  async expand(context, rows) {
    const covers = await coversOf(
      context,
      rows.map(({ id }) => id),
    );
    return rows.map(({ id }) => covers.find(({ albumId }) => albumId === id) ?? { photoCount: 0 });
  },
  async beforeDelete(context, { id, name, photoCount }) {
    if (photoCount) throw conflict(`“${name}”里还有 ${photoCount} 张照片，请先移走或删除它们`);
    await removeComments(context, id);
  },
});

/** Screens read photos through the album's service. */
const announceAlbum = (context: Context): Promise<void> =>
  announceChange(context, album, 'dataUpdated', { ownerUnitId: null });

export const photoType = recordType(photo, photos, {
  complete: (_caller, { before, values }) => (before && before.albumId !== values.albumId ? { isCover: false } : {}),
  afterWrite: announceAlbum,
  beforeDelete: announceAlbum,
});

const change = (context: Context, id: string, values: Written<typeof photo>): Promise<Photo> =>
  records(context, photoType).update(id, values);

async function changeEach(context: Context, ids: string[], values: Written<typeof photo>): Promise<null> {
  for (const id of ids.toSorted()) await change(context, id, values);
  return null;
}

export async function addPhotos(context: Context, albumId: string, uploads: Upload[]): Promise<Photo[]> {
  await findRow(context, albumType, albumId);
  const added: Photo[] = [];
  for (const { id, fileName } of uploads) {
    const name = fileName.replace(/\.\w+$/, '').trim() || photo.label;
    added.push(await records(context, photoType).create({ albumId, name, file: id }));
  }
  return added;
}

const asPhoto =
  (runtime: Runtime) =>
  async (fileName: string, content: Content): Promise<Content> => {
    if (!IMAGE_EXTENSIONS.includes(allowedExtension(fileName) ?? '')) throw invalidField('file', notAnImage(fileName));
    return withoutLocation(scratchFolderOf(runtime), fileName, content);
  };

async function setAsCover(context: Context, id: string): Promise<Photo> {
  const { albumId } = await findRow(context, photoType, id);
  await findRow(context, albumType, albumId, true);
  const [old] = await context.tx
    .select()
    .from(photos)
    .where(and(eq(photos.albumId, albumId), eq(photos.isCover, true)));
  if (old && old.id !== id) await change(context, old.id, { isCover: false });
  return change(context, id, { isCover: true });
}

const [toRead, toEdit] = [needs(album.permission), needs(permissionTo('Edit', album))];

export const albumRoutes: Route[] = [
  route(albumCalls.getAllAlbums, toRead, (context, query) => listRecords(context, albumType, { ...query })),

  route(albumCalls.getAllPhotos, toRead, async (context, query) => {
    await findRow(context, albumType, query.albumId);
    return listRecords(context, photoType, query);
  }),

  stagedRoute(albumCalls.uploadPhoto, needs(permissionTo('Create', album)), (request) => {
    async function keep(context: Context, uploads: Upload[], fields: Map<string, string>): Promise<{ items: Photo[] }> {
      const albumId = request.input.albumId ?? fields.get('albumid');
      if (!albumId) throw invalidField('albumId', '请用 albumId 说明照片放进哪个相册');
      return { items: await addPhotos(context, String(idFromText(album, albumId)), uploads) };
    }
    return receiveUploads(request, keep, asPhoto(request.runtime));
  }),

  route(albumCalls.deletePhoto, needs(permissionTo('Delete', album)), (context, { id }) =>
    records(context, photoType).delete(id),
  ),
  route(albumCalls.moveToNewAlbum, toEdit, (context, { photoIds, albumId }) =>
    changeEach(context, photoIds, { albumId }),
  ),
  route(albumCalls.setPublicity, toEdit, (context, { photoIds, allowPublicity }) =>
    changeEach(context, photoIds, { allowPublicity }),
  ),
  route(albumCalls.setAsCover, toEdit, (context, { id }) => setAsCover(context, id)),
  route(albumCalls.renamePhoto, toEdit, (context, { id, name }) => change(context, id, { name: name ?? null })),

  stagedRoute(
    albumCalls.download,
    toRead,
    async ({ transact, input }) => {
      const { name, stored } = await transact(async (context) => {
        const row = await findRow(context, photoType, input.id);
        return { name: row.name, stored: await locate(context, await findAttachment(context, row.file)) };
      });
      const fileName = `${name}.${allowedExtension(stored.file.fileName)}`;
      return { ...stored.file, fileName, body: await openFile(stored) };
    },
    { acceptsCookie: true },
  ),
];
