// Fails the build when the first screens would load more JavaScript than a phone should wait for.
import { gzipSync } from 'node:zlib';

const ENTRY = 'src/app/entry/main.ts';

/** The secretary-general's home page, and the inbox with a gift or an expense open beside the queue. */
export const FIRST_SCREENS = [
  'src/features/home/home.tsx',
  'src/features/projects/my-duties.tsx',
  'src/features/finance/picture/home-panel.tsx',
  'src/features/finance/picture/picture.tsx',
  'src/features/upkeep/sheet-notice.tsx',
  'src/features/approval/inbox.tsx',
  'src/ui/discussion/panel.tsx',
  'src/features/finance/income/donations.tsx',
  'src/features/finance/spending/expenses.tsx',
];

/** Each counts the files that hold its modules, with all that those import. */
export const BUDGETS = {
  signIn: { label: 'before the sign-in form', bytes: 100_000, modules: [ENTRY] },
  inbox: {
    label: 'up to the inbox',
    bytes: 480_000,
    modules: [ENTRY, 'src/app/app.tsx', ...FIRST_SCREENS],
    workers: ['live-worker'],
  },
};

export function gzippedSize(bundle, { modules, workers = [] }) {
  const find = (name, isIt) => {
    const file = Object.values(bundle).find(isIt);
    if (!file) throw new Error(`The bundle budget names ${name}, which the build no longer has`);
    return file;
  };
  const loaded = new Set([
    ...modules.map((name) =>
      find(name, ({ moduleIds = [] }) => moduleIds.some((id) => id.replaceAll('\\', '/').endsWith(name))),
    ),
    ...workers.map((name) => find(name, ({ fileName }) => fileName.includes(name))),
  ]);
  // A set's loop also visits what is added during it.
  for (const { imports = [] } of loaded) for (const name of imports) loaded.add(bundle[name]);
  return [...loaded].reduce((sum, { code, source }) => sum + gzipSync(code ?? source).length, 0);
}

export const bundleBudget = (budgets = BUDGETS) => ({
  name: 'bundle-budget',
  apply: 'build',
  writeBundle(_options, bundle) {
    for (const budget of Object.values(budgets)) {
      const size = gzippedSize(bundle, budget);
      const finding = `${size} bytes of gzipped JavaScript load ${budget.label}; the budget is ${budget.bytes}`;
      if (size > budget.bytes) this.error(finding);
      this.info(finding);
    }
  },
});
