import { buffer } from 'node:stream/consumers';
import type { Evidence } from '@/domain/finance/audit-pack';
import { numberOf } from '@/domain/finance/books';
import { keyFingerprintOf } from '@/server/platform/checkpoints/copy';
import { signedZip, type Cover, type SignedZip } from '@/server/platform/checkpoints/signed-zip';
import { FaultyFile } from '@/server/platform/files/integrity';
import type { StoredFile } from '@/server/platform/files/stores';
import { pathAmong } from '@/server/platform/files/zip';
import type { Download } from '@/server/platform/http/route';
import { workbookOfSheets } from '@/server/platform/sheets/writer';
import type { Vault } from '@/server/platform/vault';
import type { Chosen } from './numbers';
import { INDEX_PAGE, INDEX_SHEET, indexPage, indexSheets, VOUCHER_PAGE, voucherPage, type Packed } from './pack-pages';
import { POPULATION_FILE } from './sample';

export interface Gathered {
  evidence: Evidence;
  asked: string[];
  /** No two have the same bytes. */
  files: StoredFile[];
}

/** By the time a faulty file is met, the reply has begun. So the pack stays whole, and says what it lacks. */
function noteFaulty({ records, withheld }: Evidence, sha256: string): void {
  for (const { label, code, files } of records)
    for (const file of files.filter((one) => one.sha256 === sha256)) {
      file.withheldFor = 'Faulty';
      withheld.push({ what: `${label} ${code ?? ''}：${file.name}`, reason: 'Faulty' });
    }
}

async function addVoucher(
  zip: SignedZip,
  cover: Cover,
  { evidence, asked, files }: Gathered,
  place: number,
): Promise<Packed> {
  const { date, no } = evidence.voucher;
  const folder = `${String(place).padStart(3, '0')}_${date}_${numberOf(no)}`;
  const [packed, used]: [Packed, Set<string>] = [{ evidence, asked, folder, names: new Map() }, new Set()];
  const pagePath = pathAmong(used, folder, VOUCHER_PAGE);
  for (const stored of files) {
    const { fileName, sha256 } = stored.file;
    const path = pathAmong(used, folder, fileName);
    try {
      await zip.attach(path, stored);
      packed.names.set(sha256, path.slice(folder.length + 1));
    } catch (error) {
      if (!(error instanceof FaultyFile)) throw error;
      noteFaulty(evidence, sha256);
    }
  }
  zip.add(pagePath, voucherPage(packed, cover));
  return packed;
}

/** It reads no database: only the attachments are fetched while it is sent, one at a time. */
export function packOf(vault: Vault, cover: Cover, { method, population }: Chosen, gathered: Gathered[]): Download {
  return signedZip(vault, cover, async (zip) => {
    const all: Packed[] = [];
    for (const one of gathered) all.push(await addVoucher(zip, cover, one, all.length + 1));
    zip.add(INDEX_PAGE, indexPage(all, cover, method, keyFingerprintOf(vault.publicKey)));
    zip.add(INDEX_SHEET, await buffer(workbookOfSheets('索引', indexSheets(all, method)).body));
    // No cell of it was typed by anyone. The byte-order mark is for Excel.
    if (population) zip.add(POPULATION_FILE, `\ufeff${population.map((row) => row.join(',')).join('\r\n')}\r\n`);
  });
}
