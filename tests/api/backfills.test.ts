import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { openDatabase, openInstallation } from '@/server/app/installation';
import { restore } from '@/server/platform/backup/restore';
import { readSettings } from '@/server/platform/settings';
import { readArchive, writeArchive } from '../support/archives';
import { newDatabase } from '../support/postgres';

// The released demo, bent into what that version left wrong, for the migrations that fill in or put right.

test('statements keep their lines, and whoever checked in as a user gets their hours', async () => {
  const { entries, manifest, rowsOf } = await readArchive('tests/fixtures/backups/demo-0.1.0-26.zip');
  function edit(table: string, { id }: { id?: string }, changes: Record<string, string | null>) {
    const { columns } = manifest.tables.find(({ name }: any) => name === table);
    const rows = JSON.parse(String(entries.get(`database/${table}/1.json`)));
    const row = rows.find((one: string[]) => one[columns.indexOf('id')] === id);
    for (const [name, value] of Object.entries(changes)) row[columns.indexOf(name)] = value;
    entries.set(`database/${table}/1.json`, JSON.stringify(rows));
  }
  const [signUp, fee] = [rowsOf('activity_sign_ups')[0]!, rowsOf('bank_statement_lines')[0]!];
  const volunteer = rowsOf('volunteers').find(({ id }) => id === signUp.volunteer_id)!;
  const shift = rowsOf('volunteer_shifts').find((row) => row.volunteer_id === volunteer.id && row.source_id)!;
  edit('users', { id: '7' }, { phone_number: volunteer.phone_number! });
  edit('activity_sign_ups', signUp, { volunteer_id: null, user_id: '7' });
  edit('volunteer_shifts', shift, { source_id: null });
  edit('bank_statement_lines', fee, { summary: '当日手续费', serial_no: null, time: '' });

  const folder = mkdtempSync(join(inject('scratch'), 'backfills-'));
  const settings = readSettings({ DATA_DIR: join(folder, 'data'), DATABASE_URL: await newDatabase() });
  await restore(await writeArchive(join(folder, 'bent.zip'), entries, { resum: true }), settings, openDatabase);
  const { database } = await openInstallation(settings);
  onTestFinished(() => database.close());
  const ask = async (query: string) => (await database.asSystem((tx) => tx.execute(query))).rows;

  expect(await ask('select unnest(line_ids) as id from bank_statements order by 1')).toEqual(
    rowsOf('bank_statement_lines')
      .map(({ id }) => ({ id }))
      .toSorted((a, b) => a.id!.localeCompare(b.id!)),
  );
  expect(await ask(`select id from bank_statement_lines where role = 'Fee'`)).toEqual([{ id: fee.id }]);
  expect(await ask(`select volunteer_id, hours::float from activity_sign_ups where id = '${signUp.id}'`)).toEqual([
    { volunteer_id: volunteer.id, hours: 3.5 },
  ]);
  expect(await ask(`select service_hours::float from volunteers where id = '${volunteer.id}'`)).toEqual([
    { service_hours: Number(volunteer.service_hours) + 3.5 },
  ]);
}, 300_000);
