import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { startChromium } from './chromium.js';

export const HOST_FLAGS = { node: { type: 'boolean' }, chromium: { type: 'boolean' } } as const;

/** `file` is a module, by its path from `test/bench`, whose default export takes a host and the options. */
export interface Job {
  name: string;
  file: string;
  options?: object;
  needsNode?: boolean;
}

/** Gives each job a fresh Node process and a fresh page, so that none trains the compiler for the next. */
export async function launch(jobs: Job[], only: { node?: boolean; chromium?: boolean }) {
  const chromium = only.node && !only.chromium ? undefined : await startChromium();
  console.log(`${cpus().length} cores of ${cpus()[0].model}`);
  try {
    for (const { name, file, options = {}, needsNode } of jobs) {
      if (only.node || !only.chromium) {
        console.log(`\n## ${name}, in Node ${process.version}`);
        const script = [join(import.meta.dirname, 'node.ts'), file, JSON.stringify(options)];
        execFileSync(process.execPath, [...process.execArgv, ...script], { stdio: 'inherit' });
      }
      if (chromium && !needsNode) {
        console.log(`\n## ${name}, in Chromium ${chromium.version}`);
        await chromium.run(file, options);
      }
    }
  } finally {
    await chromium?.close();
  }
}
