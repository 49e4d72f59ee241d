// Runs every *.bench.ts here, or those whose names are given: npm run bench -- poses
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const wanted = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const file of readdirSync(import.meta.dirname).sort()) {
  const name = /^(.*)\.bench\.ts$/.exec(file)?.[1];
  if (!name || (wanted.length > 0 && !wanted.includes(name))) continue;
  console.log(`\n## ${name}\n`);
  await import(`./${file}`);
}
