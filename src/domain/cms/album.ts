import { z } from 'zod';
import { project } from '@/domain/projects/project';
import { typed, byId, callsOf } from '@/domain/records/calls';
import { defineRecord, type Dto } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { fieldsShape } from '@/domain/records/schemas';
import { appCall, download, fileCall } from '@/domain/wire/call';
import { listOf, pageOf, paging, uuid } from '@/domain/wire/params';

const DERIVED = { computed: true, virtual: true, internal: true } as const;

export const album = defineRecord({
  name: 'album',
  label: '相册',
  service: 'Album',
  permission: 'Pages.AlbumPhotos',
  tenantWide: true,
  pickable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100 }),
    projectId: f.ref('项目', project),
    isPublic: f.boolean('在网站上公开', { hint: '只有标为“已获授权”的照片会出现在网站上' }),
    /** The chosen cover, or else the first photo. */
    coverPhotoId: f.text('封面', DERIVED),
    coverFile: f.text('封面文件', DERIVED),
    photoCount: f.integer('照片数', DERIVED),
  },
  title: 'name',
  filters: { name: 'contains', isPublic: 'equals', projectId: 'equals' },
});

export const photo = defineRecord({
  name: 'photo',
  label: '照片',
  service: 'AlbumPhoto',
  permission: album.permission,
  tenantWide: true,
  // A photo comes only through UploadPhoto, which takes its location off.
  withoutStandardCalls: true,
  fields: {
    albumId: f.ref('相册', album, { required: true }),
    name: f.text('名称', { required: true }),
    file: f.image('文件', { required: true }),
    allowPublicity: f.boolean('已获授权'),
    isCover: f.boolean('封面'),
  },
  title: 'name',
  filters: { albumId: 'equals' },
});
export type Photo = Dto<typeof photo>;

const call = appCall(album.service);
const dto = callsOf(photo).get.output;
const ids = z.array(uuid).min(1, '请选择照片').max(1000);
const renaming = typed<{ id: string; name: string }>(
  z.object({ id: uuid, ...fieldsShape({ name: photo.fields.name }) }),
);

export const albumCalls = {
  getAllAlbums: call('GET', 'GetAllAlbums', callsOf(album).getAll.input, callsOf(album).getAll.output),
  getAllPhotos: call('GET', 'GetAllPhotos', z.object({ albumId: uuid, ...paging(1000) }), pageOf(dto)),
  uploadPhoto: fileCall(album.service)(
    'POST',
    'UploadPhoto',
    z.object({ albumId: uuid.optional().describe('Or a field of the form') }),
    listOf(dto),
  ),
  deletePhoto: call('DELETE', 'DeletePhoto', byId(photo), z.null()),
  moveToNewAlbum: call('POST', 'MoveToNewAlbum', z.object({ photoIds: ids, albumId: uuid }), z.null()),
  setPublicity: call('POST', 'SetPhotoPublicity', z.object({ photoIds: ids, allowPublicity: z.boolean() }), z.null()),
  setAsCover: call('POST', 'SetAsCover', byId(photo), dto),
  renamePhoto: call('POST', 'RenamePhoto', renaming, dto),
  download: call('GET', 'Download', byId(photo), download),
};
