// What `npm test` runs beside the unit tests, to stay near five minutes. `npm run test:full` runs the rest.

/** On the embedded database: its own tests, and the main file of each area. Every file runs on PostgreSQL. */
export const QUICK_API = [
  'approval-batches',
  'approval-cases',
  'approval-people',
  'attachments',
  'backup',
  'beneficiaries',
  'contents',
  'contract',
  'database',
  'doctor',
  'embedded',
  'identity',
  'imports',
  'kept-callers',
  'money',
  'office',
  'organisations',
  'projects',
  'reconciliation',
  'restore',
  'round-trips',
  'stalls',
  'upgrade',
  'visits',
  'wire',
  'worked-year',
].map((name) => `tests/api/${name}.test.ts`);

export const QUICK_JOURNEYS = ['approvals.spec.ts'];
