import { defineHook } from '@/server/platform/hook';

// What the books need to know of beneficiaries, to keep them from an auditor. The people's area fills these.

export interface CodeNames {
  /** With each beneficiary's name, guardian, number and address replaced by their code. Unchanged if it has none. */
  coded: (text: string) => string;
  codeOf: (beneficiaryId: string) => string;
  /** Takes an account number as it is stored. */
  isTheirAccount: (encrypted: string) => boolean;
}

/** For these texts, which are searched for the names of erased people too. */
export const codeNames = defineHook<(string | null)[], CodeNames>();

export interface Served {
  /** The people whose services cite each expense or issue of goods, by the record's id. */
  peopleOf: Map<unknown, string[]>;
  projectsWithPeople: Set<unknown>;
}

export const servedBy = defineHook<{ recordIds: string[]; projectIds: string[] }, Served>();
