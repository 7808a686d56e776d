import { asc } from 'drizzle-orm';
import type { bankAccount } from '@/domain/finance/account';
import type { fund } from '@/domain/finance/fund';
import { bankAccounts, funds } from '@/server/finance/tables';
import type { Row, TenantContext } from '@/server/platform/context';
import { recalled } from '@/server/platform/database/database';
import { builtOnce } from '@/server/platform/database/prepared';

// Nearly every rule about money asks for these, and most do so with the books locked.

export const allAccounts: (context: TenantContext) => Promise<readonly Row<typeof bankAccount>[]> = recalled(
  bankAccounts,
  builtOnce((tx) => tx.select().from(bankAccounts).orderBy(asc(bankAccounts.kind), asc(bankAccounts.id))),
);

export const allFunds: (context: TenantContext) => Promise<readonly Row<typeof fund>[]> = recalled(
  funds,
  builtOnce((tx) => tx.select().from(funds)),
);
