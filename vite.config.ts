import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

const serverBuild = {
  outDir: 'dist',
  emptyOutDir: false,
  copyPublicDir: false,
  target: 'node20',
  rolldownOptions: {
    input: [
      'src/server/app/cli.ts',
      'src/server/platform/database/pglite-worker.ts',
      'src/server/platform/sheets/reader-worker.ts',
    ],
    // dist/ mirrors src/, so paths relative to a module hold in both.
    output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
  },
};

const webBuild = { outDir: 'dist/web', assetsInlineLimit: 0, chunkSizeWarningLimit: 1200 };
const devServer = 'http://127.0.0.1:3001';

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [react()],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  html: { cspNonce: '__CSP_NONCE__' },
  build: isSsrBuild ? serverBuild : webBuild,
  server: { port: 3000, strictPort: true, proxy: { '/api': devServer, '/oidc': devServer } },
  test: {
    include: ['tests/{unit,api,model}/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // Files share a worker's modules and server; each has a tenant of its own.
    isolate: false,
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
