// Colyseus servers in processes of their own, and headless players for them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { installColyseus } from '../../examples/multiplayer/colyseus/install.js';
import { checkout, createProject } from './project.js';

/** Colyseus supports Node 22, which .ci/run provides. */
export const SERVER_NODE = process.env.NODE_22 || process.execPath;

/** One of Colyseus's packages, from the example's own. */
export const loadColyseus = (name: string) => createRequire(`${installColyseus()}/`)(`@colyseus/${name}`);

/** A user's project that has the built library, its peers, and these packages of Colyseus. */
export function createColyseusProject(...names: string[]) {
  const project = createProject();
  const link = (name: string, target: string) =>
    symlinkSync(target, join(project.root, 'node_modules', name));
  mkdirSync(join(project.root, 'node_modules/@colyseus'), { recursive: true });
  link('surefoot', checkout);
  link('three', join(checkout, 'node_modules/three'));
  for (const name of ['ws', ...names.map((name) => `@colyseus/${name}`)])
    link(name, join(installColyseus(), name));
  return project;
}

export async function findFreePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Waits for a condition, and returns its value. The limit only stops a test that has failed. */
export async function until<T>(condition: () => T | Promise<T>, seconds = 90) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end;) {
    const value = await condition();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  throw new Error(`Never: ${condition}`);
}

/** Starts a program, and waits for it to print something. It is killed after ten minutes, should a test fail to. */
export async function startProgram(command: string, args: string[], ready: RegExp, options = {}) {
  const child = spawn('timeout', ['--signal=KILL', '600', command, ...args], { ...options, detached: true });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
  const ended = once(child, 'close');
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  async function kill(signal: NodeJS.Signals = 'SIGKILL') {
    // Its whole group, which is `timeout` and all that the program started.
    if (isRunning()) process.kill(-child.pid!, signal);
    await ended;
  }
  await until(() => ready.test(printed) || !isRunning()).catch(() => kill());
  if (!isRunning()) throw new Error(`${command} ${args.join(' ')} did not start:\n${printed}`);
  return { match: ready.exec(printed)!, printed: () => printed, isRunning, kill };
}

export type Program = Awaited<ReturnType<typeof startProgram>>;
