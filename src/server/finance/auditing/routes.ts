import {
  AUDIT_PACK,
  auditPackCalls as calls,
  PACK_LIMITS,
  type PackChoice,
  type PackSelection,
} from '@/domain/finance/audit-pack';
import { numberOf } from '@/domain/finance/books';
import { permissionTo } from '@/domain/identity/permissions';
import type { Declaration } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { toVouchers } from '@/server/finance/accounting/voucher-list';
import { IN_ORDER } from '@/server/finance/vouchers/period-end';
import { vouchers } from '@/server/finance/vouchers/tables';
import { keyFingerprintOf } from '@/server/platform/checkpoints/copy';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { openFile } from '@/server/platform/files/integrity';
import { locate, type StoredFile } from '@/server/platform/files/stores';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { logAccess } from '@/server/platform/records/access-log';
import { conflict, invalid, invalidField, notFound } from '@/server/platform/refusal';
import { refuseOtherYear } from '@/server/platform/tenancy/auditors';
import { foundationName } from '@/server/platform/tenancy/tenants';
import { asAuditor, evidenceFor } from './evidence';
import { chooseByNumbers, type Chosen } from './numbers';
import { packOf, type Gathered } from './pack';
import { drawSample } from './sample';

const [toRead, toExport] = [needs(AUDIT_PACK.permission), needs(permissionTo('Export', AUDIT_PACK))];

/** How the access log names it. */
const LOGGED: Declaration = { ...AUDIT_PACK, name: 'auditPack', label: '审计凭据', fields: {}, title: '' };

async function choose(context: Context, choice: PackChoice): Promise<Chosen & Pick<PackSelection, 'items'>> {
  const { year, numbers, seed } = choice;
  refuseOtherYear(context.caller, year);
  if (numbers !== undefined && seed !== undefined) throw invalidField('seed', '粘贴编号和随机抽样只能选一种');
  const chosen = await (numbers === undefined
    ? drawSample(context, choice)
    : chooseByNumbers(context, choice, numbers));
  const rows = await context.tx
    .select()
    .from(vouchers)
    .where(isAnyOf(vouchers.id, [...chosen.asked.keys()]))
    .orderBy(IN_ORDER);
  const found = await toVouchers(asAuditor(context), rows);
  return { ...chosen, items: found.map((one) => Object.assign(one, { asked: chosen.asked.get(one.id) ?? [] })) };
}

async function gather(context: Context, { id, asked }: PackSelection['items'][number]): Promise<Gathered> {
  const { evidence, files } = await evidenceFor(context, id, asked);
  const located: StoredFile[] = [];
  // A claim's files are its expense's too.
  for (const file of new Map(files.map((one) => [one.sha256, one])).values()) located.push(await locate(context, file));
  return { evidence, asked, files: located };
}

function refuseIfTooLarge(gathered: Gathered[]): void {
  const sizes = gathered.flatMap(({ files }) => files.map(({ file }) => file.size));
  if (sizes.length > PACK_LIMITS.files || sizes.reduce((sum, size) => sum + size, 0) > PACK_LIMITS.bytes)
    throw conflict(
      `一个审计包最多有 ${PACK_LIMITS.files} 个附件、${PACK_LIMITS.bytes / 2 ** 30} GB，到第 ${gathered.length} 张凭证就超过了。请分几次下载`,
    );
}

export const auditPackRoutes: Route[] = [
  route(calls.getKey, toRead, async ({ runtime }) => ({ fingerprint: keyFingerprintOf(runtime.vault.publicKey) })),

  route(
    calls.getEvidence,
    toRead,
    async (context, { id, code }) => (await evidenceFor(context, id, code ? [code] : [])).evidence,
  ),

  stagedRoute(calls.downloadFile, toRead, async ({ transact, input: { id, code, fileId } }) => {
    const stored = await transact(async (context) => {
      const { evidence, files } = await evidenceFor(context, id, code ? [code] : []);
      const file = files.find((one) => one.id === fileId);
      if (!file) throw notFound('附件');
      const { date, no, source } = evidence.voucher;
      await logAccess(
        context,
        'OpenFile',
        LOGGED,
        source,
        `${date} ${numberOf(no)} 的附件，${chinaDate(file.uploadedAt)} 上传`,
      );
      return locate(context, file);
    });
    return { ...stored.file, body: await openFile(stored) };
  }),

  // Not `route`, which would store the reply of a call that writes nothing.
  stagedRoute(calls.select, toRead, async ({ transact, input }) => {
    const { items, problems, method } = await transact((context) => choose(context, input));
    return { items, problems, method };
  }),

  stagedRoute(calls.export, toExport, async ({ transact, input, runtime, caller }) => {
    const chosen = await transact((context) => choose(context, input));
    if (chosen.problems.length > 0) throw invalid(chosen.problems.map((message) => ({ field: 'numbers', message })));
    const gathered: Gathered[] = [];
    // A transaction for each, so that nobody waits for the whole pack.
    for (const item of chosen.items) {
      gathered.push(await transact((context) => gather(context, item)));
      refuseIfTooLarge(gathered);
    }
    const cover = await transact(async (context) => {
      const listed = chosen.items.map(
        ({ date, no, source }) => (no === null && source.code) || `${date} ${numberOf(no)}`,
      );
      const how = chosen.population ? '随机抽样' : '指定编号';
      await logAccess(
        context,
        'Export',
        LOGGED,
        null,
        `${input.year} 年审计包，${how}，${listed.length} 张凭证：${listed.join('、')}`,
      );
      const title = `${input.year}年审计包-${chinaDate(context.now)}`;
      return {
        title,
        foundation: await foundationName(context),
        madeBy: caller.fullName,
        time: context.now.toISOString(),
      };
    });
    return packOf(runtime.vault, cover, chosen, gathered);
  }),
];
