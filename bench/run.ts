import { rmSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { measureBrowser } from './browser';
import { copyForBaseline, measureCalls } from './calls';
import { measureEmbedded } from './embedded';
import { measureGrowth } from './growth';
import { measureLoad } from './load';
import { measureMatching } from './matching';
import { printHead } from './measure';
import { measureOpenCall } from './open-call';
import { measurePadding } from './padding';
import { buildReference } from './reference';
import { measureSettlements } from './settlement';
import { measureSheetGrowth, measureSheets } from './sheets';
import { makeSite, query, referenceSite, workFolder } from './site';
import { measurePool, measureStalls } from './stalls';
import { printWaits, waitsOf } from './waits';
import { measureYears } from './years';

// Prints the tables of docs/performance.md. The parts that add many rows come last.

const large = () => makeSite('postgres', 1_000_000);

const PARTS: Record<string, () => Promise<void>> = {
  growth: async () => measureGrowth([await makeSite('postgres', 100_000), await large()]),
  // Before the imports, whose rows the reference's site would lack.
  load: async () => measureLoad(await large(), await referenceSite('postgres', 1_000_000)),
  async baseline() {
    const site = await large();
    await copyForBaseline(site);
    printHead('Work, median at one connection', 'Shanlu', 'Baseline', 'Ratio', 'Target');
    await measureCalls(site);
    await measureSheets(site);
  },
  sheets: async () => measureSheetGrowth(await large()),
  padding: measurePadding,
  // Before `pool`, which adds 100,000 gifts to the same site.
  matching: async () => measureMatching(await makeSite('postgres', 10_000)),
  pool: measurePool,
  stalls: measureStalls,
  // A site of its own, since other parts hire people who would be its reviewers.
  settlement: async () => measureSettlements(await makeSite('postgres', 5000)),
  call: async () => measureOpenCall(await makeSite('postgres', 1000)),
  embedded: measureEmbedded,
  async waits() {
    const sites = [await makeSite('embedded', 10_000), await referenceSite('embedded', 10_000)] as const;
    printWaits(await waitsOf(sites[0]), await waitsOf(sites[1]));
  },
  years: measureYears,
  browser: () => measureBrowser(buildReference(workFolder)),
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!asked.every((name) => name in PARTS)) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join('] [')}]`);
  process.exit(2);
}

const { rows } = await query(process.env.TEST_DATABASE_URL!, 'show server_version');
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}; Node ${process.versions.node}; PostgreSQL ${rows[0].server_version}`);
try {
  for (const name of asked) await PARTS[name]!();
} finally {
  if (!process.env.BENCH_DIR) rmSync(workFolder, { recursive: true, force: true });
}
