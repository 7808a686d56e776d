import { asc } from 'drizzle-orm';
import { clientCalls, store } from '@/domain/activities/store';
import { fileUrl } from '@/domain/files/attachments';
import { recordType } from '@/server/platform/context';
import { receiveTemporary } from '@/server/platform/files/uploads';
import { route, stagedRoute, type Route } from '@/server/platform/http/route';
import { toAttachmentInfo } from '@/server/platform/records/attachments';
import { matchesKeyword } from '@/server/platform/records/filters';
import { stores } from './tables';

export const storeType = recordType(store, stores);

export const clientRoutes: Route[] = [
  route(clientCalls.getStores, 'signedIn', async ({ tx }, { keyword }) => {
    const rows = await tx
      .select()
      .from(stores)
      .where(keyword ? matchesKeyword(storeType, keyword) : undefined)
      .orderBy(asc(stores.searchKey));
    const items = rows.map(({ id, name, address, phone, location }) => {
      const [longitude = null, latitude = null] = location?.split(',').map(Number) ?? [];
      return { id, name, address, phone, longitude, latitude };
    });
    return { items };
  }),
  stagedRoute(clientCalls.upload, 'signedIn', async (request) => {
    const uploads = await receiveTemporary(request);
    return { items: uploads.map((upload) => Object.assign(toAttachmentInfo(upload), { url: fileUrl(upload.id) })) };
  }),
];
