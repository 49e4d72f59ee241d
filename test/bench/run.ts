// npm run bench -- [names] [--node] [--chromium]
import { readdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { HOST_FLAGS, launch } from './hosts/launch.js';

const { values, positionals: wanted } = parseArgs({ allowPositionals: true, options: HOST_FLAGS });
const known = readdirSync(import.meta.dirname).flatMap((file) => /^(.*)\.bench\.ts$/.exec(file)?.[1] ?? []);
const stray = wanted.find((name) => !known.includes(name));
if (stray) throw new Error(`There is no benchmark "${stray}". There are: ${known.join(', ')}.`);

const names = wanted.length > 0 ? wanted : known;
await launch(
  names.map((name) => ({
    name,
    file: `${name}.bench.ts`,
    needsNode: ['size', 'net', 'characters', 'matching'].includes(name),
  })),
  values,
);
