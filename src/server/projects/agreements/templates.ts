import { Readable } from 'node:stream';
import { eq } from 'drizzle-orm';
import { ATTACHMENT_TYPES } from '@/domain/files/attachments';
import { permissionTo } from '@/domain/identity/permissions';
import {
  agreementCalls as calls,
  agreementKinds,
  projectAgreement,
  type AgreementKind,
  type AgreementTemplate,
} from '@/domain/projects/agreement';
import { placeholders } from '@/domain/projects/placeholders';
import type { TenantContext } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { checkTemplate } from '@/server/platform/word/template';
import { sampleTemplate } from './samples';
import { agreementTemplates } from './tables';

const isOf = (kind: AgreementKind): ReturnType<typeof eq> => eq(agreementTemplates.kind, kind);

export async function templateOf({ tx }: TenantContext, kind: AgreementKind): Promise<Buffer> {
  const [own] = await tx.select().from(agreementTemplates).where(isOf(kind));
  return own ? Buffer.from(own.content, 'base64') : sampleTemplate(kind);
}

async function describe({ tx }: TenantContext, kind: AgreementKind): Promise<AgreementTemplate> {
  const { fileName, uploadedAt } = agreementTemplates;
  const [own] = await tx.select({ fileName, uploadedAt }).from(agreementTemplates).where(isOf(kind));
  return {
    kind,
    fileName: own?.fileName ?? `${agreementKinds[kind]}模板（示例）.docx`,
    uploadedAt: own?.uploadedAt.toISOString() ?? null,
  };
}

const toConfigure = needs(permissionTo('Configure', projectAgreement));

export const templateRoutes: Route[] = [
  route(calls.getTemplates, toConfigure, async (context) => ({
    items: [await describe(context, 'Main'), await describe(context, 'Addendum')],
  })),
  route(calls.downloadTemplate, toConfigure, async (context, { kind }) => ({
    fileName: (await describe(context, kind)).fileName,
    contentType: ATTACHMENT_TYPES.docx,
    body: Readable.from([await templateOf(context, kind)], { objectMode: false }),
  })),
  stagedRoute(calls.uploadTemplate, toConfigure, async (request) => {
    const [{ kind }, { fileName, bytes, once }] = [request.input, await receiveFile(request)];
    await checkTemplate(bytes, placeholders[kind]);
    return once(async (context) => {
      const set = {
        fileName: `${fileName.replace(/\.\w+$/, '')}.docx`,
        content: bytes.toString('base64'),
        uploadedAt: context.now,
      };
      await context.tx
        .insert(agreementTemplates)
        .values({ kind, ...set })
        .onConflictDoUpdate({ target: [agreementTemplates.tenantId, agreementTemplates.kind], set });
      return describe(context, kind);
    });
  }),
  route(calls.deleteTemplate, toConfigure, async (context, { kind }) => {
    await context.tx.delete(agreementTemplates).where(isOf(kind));
    return describe(context, kind);
  }),
];
