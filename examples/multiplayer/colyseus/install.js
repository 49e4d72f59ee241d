/* global console, process */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Installs this folder's packages, unless those of its lock file are there. Returns the path of its `node_modules`. */
export function installColyseus() {
  const modules = join(import.meta.dirname, 'node_modules');
  const lock = readFileSync(join(import.meta.dirname, 'package-lock.json'), 'utf8');
  const stamp = join(modules, '.installed-lock');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return modules;

  console.log('Installing Colyseus in examples/multiplayer/colyseus…');
  // Its one install script only looks for a native speed-up. Warnings would be of Node 20, which start.js explains.
  const flags = '--ignore-scripts --no-audit --no-fund --loglevel=error';
  execSync(`npm ci ${flags}`, { cwd: import.meta.dirname, stdio: ['ignore', 'ignore', process.stderr.fd] });
  writeFileSync(stamp, lock);
  return modules;
}
