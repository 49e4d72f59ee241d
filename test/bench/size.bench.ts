// What each entry point adds to a game's bundle, minified and gzipped. The peers are left out.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { bytes, table } from './measure.js';

const dist = fileURLToPath(new URL('../../dist', import.meta.url));
const CORE = `export * from '${dist}/index.js';`;
const PEERS = /^(three$|miniplex|@dimforge|@pixiv|@?recast-navigation|node:)/;

/** The bytes that load at once, and those that load when a file needs them. */
async function bundle(source: string) {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? source : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: { input: 'entry', external: PEERS, preserveEntrySignatures: 'strict' },
    },
  });
  const chunks = output.filter(({ type }) => type === 'chunk');
  const eager = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of eager)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) eager.add(chunk);
  const size = (list) => list.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  const withBuilder = new Set([...eager, ...chunks.filter(({ name }) => name === 'build-character')]);
  for (const { imports } of withBuilder)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) withBuilder.add(chunk);
  return {
    builder: size([...withBuilder]) - size([...eager]),
    eager: size([...eager]),
    lazy: size(chunks.filter((chunk) => !withBuilder.has(chunk))),
  };
}

export default async function size() {
  const row = table('Import', 'Gzipped');
  const core = await bundle(CORE);
  const front = await bundle(`export { createSimulation, loadCharacter } from '${dist}/index.js';`);
  const lean = await bundle(`export { createSimulation, loadCharacter } from '${dist}/core/index.js';`);
  const allLean = await bundle(`export * from '${dist}/core/index.js';`);
  row('`createSimulation` and `loadCharacter` from `surefoot/core`', bytes(lean.eager));
  row('What `loadCharacter` adds to that, fetched beside the first file', bytes(lean.builder));
  row('`surefoot/core`, all of it', bytes(allLean.eager));
  row('`surefoot`, all of it', bytes(core.eager));
  row('`createSimulation` and `loadCharacter` from `surefoot`', bytes(front.eager));
  row(
    "Every format's loader and retargeting, fetched when a file needs them, without decoders",
    bytes(core.lazy),
  );
  for (const entry of [
    'traversal',
    'matching',
    'navigation',
    'net',
    'colyseus',
    'player',
    'stage',
    'debug',
    'mannequin',
  ]) {
    const { eager } = await bundle(`${CORE} export * from '${dist}/${entry}/index.js';`);
    row(`\`surefoot/${entry}\` adds`, bytes(eager - core.eager));
  }
}
