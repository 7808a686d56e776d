import { eq } from 'drizzle-orm';
import type { Runtime } from '../context';
import type { Tx } from '../database/database';
import { secrets } from '../schema/identity';
import type { Erased } from '../schema/privacy';
import type { Vault } from '../vault';

// What backups and restores remember. It is kept among the secrets, since the schema of every version has that table.

interface Notes {
  /** When it was confirmed. */
  'recovery-sheet': string;
  /** Committed with the rows, and dropped once they are upgraded and the journal is applied. */
  'unfinished-restore': { manifestHash: string; erased: Erased[] };
  /** When each check of the installation was last bad, of those that the administrators were told of. */
  'last-seen-bad': Record<string, number>;
}
type Place = Pick<Runtime, 'database' | 'vault'>;

export async function readNote<Name extends keyof Notes>(
  { database, vault }: Place,
  name: Name,
): Promise<Notes[Name] | undefined> {
  const [note] = await database.lookAsSystem((tx) => tx.select().from(secrets).where(eq(secrets.name, name)));
  return note && (vault.decryptJson(note.value) as Notes[Name]);
}

export async function writeNote<Name extends keyof Notes>(
  tx: Tx,
  vault: Vault,
  name: Name,
  note: Notes[Name],
): Promise<void> {
  const value = vault.encryptJson(note);
  await tx.insert(secrets).values({ name, value }).onConflictDoUpdate({ target: secrets.name, set: { value } });
}

export async function dropNote({ database }: Place, name: keyof Notes): Promise<void> {
  await database.asSystem((tx) => tx.delete(secrets).where(eq(secrets.name, name)));
}
