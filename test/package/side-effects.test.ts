import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

/** Loads the peers, lays traps on the DOM, timers and WebAssembly, and notes what importing the entries disturbs. */
const SCRIPT = `
  const peers = await Promise.all(['three', 'miniplex', '@dimforge/rapier3d-compat'].map((name) => import(name)));
  const touched = [];
  const TRAPS = ['window', 'document', 'self', 'navigator', 'location', 'localStorage', 'fetch', 'Worker', 'console',
    'WebAssembly', 'setTimeout', 'setInterval', 'requestAnimationFrame', 'addEventListener', 'FinalizationRegistry'];
  for (const name of TRAPS) {
    const value = globalThis[name];
    Object.defineProperty(globalThis, name, { get: () => (touched.push(name), value) });
  }
  const exported = peers.flatMap((peer) => Object.values(peer));
  const owners = [Object, Array, Math, ...exported].flatMap((owner) => [owner, owner?.prototype]);
  const members = () => owners.filter((owner) => Object(owner) === owner).flatMap((owner) =>
    Object.values(Object.getOwnPropertyDescriptors(owner)).map(({ value, get }) => get ?? value));
  const state = () => [...Reflect.ownKeys(globalThis), ...members(), new peers[0].Object3D().id - made++];
  let made = 0;
  const before = state();
  for (const entry of ['', '/core', '/traversal', '/matching', '/navigation', '/colyseus', '/player', '/stage', '/debug', '/mannequin']) await import('surefoot' + entry);
  const after = state();
  const changed = before.length !== after.length || before.some((value, at) => !Object.is(value, after[at]));
  process.stdout.write(JSON.stringify({ touched, changed }));
`;

it('touches no DOM, starts nothing, and changes no global and no peer when it is imported', () => {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', SCRIPT], {
    cwd,
    encoding: 'utf8',
  });
  expect(JSON.parse(printed)).toEqual({ touched: [], changed: false });
});
