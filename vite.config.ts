import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { bundleBudget, FIRST_SCREENS } from './scripts/bundle-budget.js';
import { QUICK_API } from './tests/quick.ts';

const serverBuild = {
  outDir: 'dist',
  emptyOutDir: false,
  copyPublicDir: false,
  target: 'node20',
  rolldownOptions: {
    input: [
      'src/server/app/cli.ts',
      'src/server/platform/database/pglite-worker.ts',
      'src/server/platform/files/drawing-process.ts',
      'src/server/platform/rich-text/cleaner-worker.ts',
      'src/server/platform/sheets/reader-worker.ts',
    ],
    // dist/ mirrors src/, so paths relative to a module hold in both.
    output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
  },
};

// Left to itself the bundler makes a file of whatever two screens share, and a hundred small files compress badly.
const groups = [
  { name: 'entry', tags: ['$initial' as const] },
  // Apart, so that a browser keeps it across upgrades.
  { name: 'react', test: /node_modules[\\/](react|react-dom|scheduler)[\\/]/ },
  { name: 'shell', test: /app.app\.tsx/ },
  // With every icon, or one that a list shares with the inbox would bring the lists and forms along.
  {
    name: 'first-screens',
    test: (id: string) => id.includes('lucide-react') || FIRST_SCREENS.some((name) => id.endsWith(name)),
  },
  { name: 'page-kit', test: /ui.(list.list-page|form.form-page|record.record-page)\.tsx/ },
];

const webBuild = {
  outDir: 'dist/web',
  assetsInlineLimit: 0,
  chunkSizeWarningLimit: 1200,
  // Or Chakra's whole default theme would stay, though nothing uses it.
  rolldownOptions: { treeshake: { manualPureFunctions: ['defineConfig'] }, output: { codeSplitting: { groups } } },
};

// In a browser axios always takes its XMLHttpRequest adapter, but would bring the other one along.
const withoutFetchAdapter = {
  name: 'without-fetch-adapter',
  load: {
    filter: { id: /axios.lib.adapters.fetch\.js$/ },
    handler: () => 'export const getFetch = () => false, isFetchAdapter = () => false;',
  },
};

const pathOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
// The `browser` field of @xstate/test names a file that the package does not ship.
const alias = { '@': pathOf('src'), '@xstate/test': pathOf('node_modules/@xstate/test/dist/xstate-test.esm.js') };
const devServer = 'http://127.0.0.1:3001';

export default defineConfig(({ isSsrBuild, mode }) => ({
  plugins: [react(), !isSsrBuild && [withoutFetchAdapter, bundleBudget()]],
  resolve: { alias },
  html: { cspNonce: '__CSP_NONCE__' },
  build: isSsrBuild ? serverBuild : webBuild,
  server: { port: 3000, strictPort: true, proxy: { '/api': devServer, '/oidc': devServer } },
  test: {
    include: mode === 'quick' ? ['tests/unit/*.test.ts', ...QUICK_API] : ['tests/{unit,api,model}/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: 'tests/support/setup.ts',
    // Files share a worker's modules and server; each has a tenant of its own.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
