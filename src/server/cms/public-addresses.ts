import type { PublicPicture } from '@/domain/cms/public';
import type { TenantContext } from '@/server/platform/context';

export const addressOf = ({ runtime, tenantId }: TenantContext, fileId: string): string =>
  `${runtime.settings.publicUrl}/api/public/${tenantId}/files/${fileId}`;

export const pictureOf = (context: TenantContext, fileId: string): PublicPicture => ({
  url: addressOf(context, fileId),
  thumbnailUrl: `${addressOf(context, fileId)}?size=small`,
});
