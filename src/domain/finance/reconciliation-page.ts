// Apart from the calls, since the router needs it before any of them.
export const RECONCILIATION = { service: 'BankReconciliation', permission: 'Pages.BankReconciliation' } as const;
export const RECONCILIATION_PATH = '/finance/bankReconciliation';
