import { equal } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import excel from 'exceljs';
import { chinaDate } from '@/domain/values/dates';
import { readSheets } from '@/server/platform/sheets/workbook';
import { DONATIONS, inputsFor } from './calls';
import { call, figure, printAgainst, printHead, printRow, race, time, timed, verdict } from './measure';
import { FIRST_YEAR } from './seed';
import { withServer, workFolder, type Served, type Site } from './site';

const { gift } = inputsFor(100_000);
const nowhere = () => new Writable({ write: (_chunk, _encoding, done) => done() });

/** Rows that no earlier file had, from the end of the seeded years to now. A later date would hold a row back. */
function giftsToImport(howMany: number) {
  const batch = randomUUID().slice(0, 8);
  const [start, now] = [Date.parse(`${FIRST_YEAR + 10}-01-01T00:00+08:00`), Date.now()];
  return Array.from({ length: howMany }, (_, n) => {
    const incomeDate = chinaDate(new Date(start + ((now - start) * n) / howMany));
    return { ...gift(n), incomeDate, bankSerialNo: `${batch}-${n}` };
  });
}

export function importing({ finance }: Served, howMany: number) {
  const lines = giftsToImport(howMany).map((row) => Object.values(row).join(','));
  const csv = ['到账日期,捐赠人,金额,流水号', ...lines].join('\n');
  return async () =>
    equal((await finance.upload(`${DONATIONS}/Import`, { 'gifts.csv': csv })).counts.Inserted, howMany);
}

function copying({ env }: Site, howMany: number) {
  const file = join(workFolder, 'copy.csv');
  const lines = giftsToImport(howMany).map(
    (row) => `1,${randomUUID()},${row.incomeDate},${row.donatorName},${row.totalIncomeMoney * 100},${row.bankSerialNo}`,
  );
  writeFileSync(file, lines.join('\n'));
  const columns = 'tenant_id, id, income_date, donator_name, total_income_money, bank_serial_no';
  return async () =>
    execFileSync('psql', [env.DATABASE_URL!, '-Xc', `\\copy plain.donations (${columns}) from '${file}' csv`]);
}

const years = (howMany: number) => ({
  incomeDateStart: `${FIRST_YEAR}-01-01`,
  incomeDateEnd: `${FIRST_YEAR + howMany - 1}-12-31`,
});

async function exportYears({ finance }: Served, howMany: number) {
  const response = await finance.send(`${DONATIONS}/Export`, years(howMany));
  equal(response.status, 200);
  await pipeline(response.body as any, nowhere());
}

/** The cells of our own export, already in memory, through the same library with the same formats. */
async function writerAlone({ finance }: Served) {
  const [headers, ...rows] = readSheets(await finance.download(`${DONATIONS}/Export`, years(1)))[0]!.rows;
  equal(rows.length, (await call(finance, `${DONATIONS}/GetAll`, years(1))).totalCount);
  const values = rows.map((row) => row.map((cell: any) => (cell?.date ? new Date(cell.date) : cell)));
  const formatOf = (cell: unknown) =>
    cell instanceof Date ? 'yyyy-mm-dd' : typeof cell === 'number' ? '#,##0.00' : '@';
  return async () => {
    const book = new excel.stream.xlsx.WorkbookWriter({ stream: nowhere(), useStyles: true });
    const sheet = book.addWorksheet('plain');
    sheet.columns = headers!.map((header: any, index) => ({ header, style: { numFmt: formatOf(values[0]![index]) } }));
    for (const row of values) sheet.addRow(row).commit();
    await book.commit();
  };
}

export const measureSheets = (site: Site) =>
  withServer(site, async (server) => {
    const imports = await race([() => importing(server, 10_000), () => copying(site, 10_000)], 3);
    printAgainst('Import 10,000 CSV rows', imports, { within: 20 });
    const alone = await writerAlone(server);
    const exports = await race([() => () => exportYears(server, 1), () => alone], 3);
    printAgainst('Export 50,000 rows to xlsx', exports, { within: 1.5 });
  });

/** On a new server, so that its peak memory is this work's. Meanwhile someone opens a record ten times a second. */
export const alongside = (site: Site, prepare: (server: Served) => () => Promise<unknown>) =>
  withServer(site, async (server) => {
    const { id } = inputsFor(site.donations);
    const work = timed(prepare(server));
    let longestWait = 0;
    for (let n = 0; !(await Promise.race([work, sleep(100)])); n++)
      longestWait = Math.max(longestWait, (await timed(() => call(server.finance, `${DONATIONS}/Get`, id(n)))).ms);
    return { ms: (await work).ms, longestWait, memory: server.peakMemory() };
  });
type Cost = Awaited<ReturnType<typeof alongside>>;

export const printCost = (work: string, { ms, memory, longestWait }: Cost, ...target: string[]) =>
  printRow(work, time(ms), `${figure(memory)} MB`, time(longestWait), target.join('; '));
export const inProportion = (small: Cost, large: Cost) =>
  verdict(`at most 12 times the time (${figure(large.ms / small.ms)})`, large.ms <= 12 * small.ms);

export async function measureSheetGrowth(site: Site) {
  printHead('Work', 'Time', 'Peak memory', 'Longest wait of another call', 'Target');
  const [year, decade] = [
    await alongside(site, (server) => () => exportYears(server, 1)),
    await alongside(site, (server) => () => exportYears(server, 10)),
  ];
  printCost('Export 50,000 rows', year);
  printCost(
    'Export 500,000 rows',
    decade,
    inProportion(year, decade),
    verdict('memory within a quarter more', decade.memory <= 1.25 * year.memory),
  );
  const [few, many] = [
    await alongside(site, (server) => importing(server, 20_000)),
    await alongside(site, (server) => importing(server, 200_000)),
  ];
  printCost('Import 20,000 rows', few);
  printCost('Import 200,000 rows', many, inProportion(few, many), verdict('under 600 MB', many.memory < 600));
}

/** For the embedded database, where readers share the one connection with the import. */
export const importCost = (site: Site, rows: number) => alongside(site, (server) => importing(server, rows));
