// Runs each *.bench.ts in a fresh Node process and a fresh Chromium page: npm run bench -- [names] [--node] [--chromium]
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startChromium } from './hosts/chromium.js';

const { values: only, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: { node: { type: 'boolean' }, chromium: { type: 'boolean' } },
});
const known = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const stray = wanted.find((name) => !known.includes(name));
if (stray) throw new Error(`There is no benchmark "${stray}". There are: ${known.join(', ')}.`);

const chromium = only.node && !only.chromium ? undefined : await startChromium();
console.log(`${cpus().length} cores of ${cpus()[0].model}`);
try {
  for (const name of wanted.length > 0 ? wanted : known) {
    if (only.node || !only.chromium) {
      console.log(`\n## ${name}, in Node ${process.version}`);
      const script = join(import.meta.dirname, 'hosts/node.ts');
      execFileSync(process.execPath, [...process.execArgv, script, name], { stdio: 'inherit' });
    }
    if (chromium && name !== 'size') {
      console.log(`\n## ${name}, in Chromium ${chromium.version}`);
      await chromium.run(name);
    }
  }
} finally {
  await chromium?.close();
}
