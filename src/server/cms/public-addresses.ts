import type { PublicPicture } from '@/domain/cms/public';
import { withFileAddresses } from '@/domain/rich-text/stored';
import type { TenantContext } from '@/server/platform/context';
import { cleanRichText } from '@/server/platform/rich-text/cleaner';

const addressOf = ({ runtime, tenantId }: TenantContext, fileId: string): string =>
  `${runtime.settings.publicUrl}/api/public/${tenantId}/files/${fileId}`;

export const pictureOf = (context: TenantContext, fileId: string): PublicPicture => ({
  url: addressOf(context, fileId),
  thumbnailUrl: `${addressOf(context, fileId)}?size=small`,
});

/** The rest of a reply, worked out after the transaction has ended so that nobody waits for it. */
export type Later<Reply> = () => Promise<Reply>;

/** The whitelist again, since a website puts this into its page as it comes. It may take a while, so it is for `Later`. */
export async function publicHtml(context: TenantContext, html: string | null): Promise<string> {
  return withFileAddresses((await cleanRichText(html ?? '')).value ?? '', (fileId) => addressOf(context, fileId));
}
