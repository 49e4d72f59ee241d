// Runs the tests in a copy of this checkout that has the oldest three and Rapier that the peer ranges allow.
// Arguments go to Vitest in place of the usual choice. SUREFOOT_OLDEST names a folder to keep the copy in.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { corpusPath } from '../support/corpus.js';
import { OLDEST_PEERS } from '../support/peers.js';
import { checkout, run } from '../support/project.js';

/** Every other folder of `test` runs, so a new one is covered. These use little of either library, or run elsewhere. */
const SKIPPED_FOLDERS = [
  'animation',
  'assets',
  'matching',
  'natural-motion',
  'browser',
  'long',
  'package',
  'versions',
];
/** Every other file of `test/browser` runs. These play the examples, or draw nothing. */
const SKIPPED_PAGES = /^(crowd|input|matching|multiplayer|playground|sandbox|static-site|viewer|worker)\./;

const kept = process.env.SUREFOOT_OLDEST;
const copy = kept ?? mkdtempSync(join(tmpdir(), 'surefoot-oldest-'));

function install() {
  const files = run(checkout, 'git', 'ls-files', '-coz', '--exclude-standard');
  const generated = run(checkout, 'git', 'ls-files', '-oz', 'src');
  for (const file of `${files}${generated}`.split('\0'))
    if (file && existsSync(join(checkout, file))) cpSync(join(checkout, file), join(copy, file));
  // Forced, since a benchmark's rival asks for a newer three.
  const flags = ['--no-save', '--force', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'];
  run(copy, 'npm', 'install', ...flags, '--loglevel=error', ...OLDEST_PEERS);
}

function usualRuns() {
  const folders = readdirSync(join(checkout, 'test'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SKIPPED_FOLDERS.includes(entry.name))
    .map(({ name }) => `test/${name}/`);
  const pages = readdirSync(join(checkout, 'test/browser'))
    .filter((name) => name.endsWith('.test.ts') && !SKIPPED_PAGES.test(name))
    .map((name) => `test/browser/${name}`);
  return [
    ['--project', 'unit', ...folders],
    ['--project', 'browser', ...pages],
  ];
}

try {
  install();
  const env = { ...process.env, SUREFOOT_CORPUS: corpusPath('') };
  for (const args of process.argv.length > 2 ? [process.argv.slice(2)] : usualRuns()) {
    const { status } = spawnSync('npx', ['vitest', 'run', ...args], { cwd: copy, env, stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
} finally {
  if (!kept) rmSync(copy, { recursive: true, force: true });
}
