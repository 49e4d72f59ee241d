import { defineConfig } from 'vitest/config';
import { packageAliases } from './vite.config.js';

const MINUTE = 60_000;

export default defineConfig({
  assetsInclude: ['**/*.glb'],
  resolve: { alias: packageAliases },
  test: {
    // React Three Fiber makes a Clock for each root, and three remarks on every one.
    onConsoleLog: (log) => !log.startsWith('THREE.Clock'),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/{browser,package,long}/**'],
          setupFiles: ['test/support/seed.ts'],
          // Loading three and Rapier once per worker, not once per file, halves the run.
          isolate: false,
          // The default leaves a core idle, which on two cores doubles the run.
          maxWorkers: '100%',
          testTimeout: MINUTE,
          hookTimeout: MINUTE,
        },
      },
      ...['browser', 'package', 'long'].map((name) => ({
        extends: true as const,
        test: {
          name,
          include: [`test/${name}/**/*.test.{ts,tsx}`],
          setupFiles: ['test/support/seed.ts'],
          // A browser takes both cores by itself, and the package's tests share one build.
          ...(name === 'long' ? { maxWorkers: '100%', isolate: false } : { fileParallelism: false }),
          testTimeout: 10 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      })),
    ],
  },
});
