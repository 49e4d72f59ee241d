import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSimulation } from 'surefoot';
import { joinGame } from 'surefoot/colyseus';
import { loadMannequin } from 'surefoot/mannequin';
import { BoxGeometry, Mesh } from 'three';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { byTicks, degrade } from '../../../examples/multiplayer/link.js';
import {
  createColyseusProject,
  findFreePort,
  loadColyseus,
  SERVER_NODE,
  startProgram,
  until,
} from '../../support/colyseus.js';

const { Client } = loadColyseus('sdk');
// The SDK tells of every attempt to reconnect.
vi.spyOn(console, 'info').mockImplementation(() => {});

const project = createColyseusProject('core', 'ws-transport', 'redis-presence', 'redis-driver');
copyFileSync(new URL('server.js', import.meta.url), join(project.root, 'server.js'));
afterAll(() => project.remove());

/** Runs server.js, in a project that lacks the SDK. */
export async function startServer(redisPort = 0) {
  const port = await findFreePort();
  const args = ['server.js', String(port), String(redisPort)];
  // On a busy machine, Colyseus would take a slow process for a dead one.
  const env = {
    ...process.env,
    COLYSEUS_PRESENCE_SHORT_TIMEOUT: '60000',
    COLYSEUS_SEAT_RESERVATION_TIME: '60',
  };
  const program = await startProgram(SERVER_NODE, args, /Listening/, { cwd: project.root, env });
  return { ...program, port, sdk: new Client(`http://127.0.0.1:${port}`) };
}

export const mannequin = await loadMannequin();
mannequin.clips.edit('Roll', { windows: [{ name: 'dodge', start: 0.2, end: 0.6 }] });
const actions = { roll: ({ animator }) => animator.isPlaying('Roll') || animator.play('Roll') };

export async function openLevel() {
  const sim = await createSimulation();
  sim.addLevel(new Mesh(new BoxGeometry(400, 1, 400)).translateY(-0.5));
  return sim;
}

/** A headless client, until the test ends. It runs on the real clock, unless it has `conditions`, which go by its ticks. */
export async function connect(room, { character = mannequin, conditions = undefined } = {}) {
  const sim = await openLevel();
  const closes: (Error | undefined)[] = [];
  const options = { characters: { character }, actions, onClose: (error) => closes.push(error) };
  const client = joinGame(sim, conditions ? degrade(room, conditions, byTicks(sim)) : room, options);
  let last = performance.now();
  const loop = conditions
    ? undefined
    : setInterval(() => sim.update((-last + (last = performance.now())) / 1000), 16);
  onTestFinished(() => {
    clearInterval(loop);
    room.reconnection.enabled = false;
    client.close();
    sim.dispose();
  });
  /** What the server says of the room. */
  const look = () => room.request('look', undefined, { timeout: 90_000 });
  /** Lets its own simulation run for some seconds. */
  const wait = (seconds: number, end = sim.tick + 60 * seconds) => until(() => sim.tick >= end);
  return { sim, room, client, closes, look, wait };
}

/** The same, once it has its character. */
export async function play(room, options?) {
  const player = await connect(room, options);
  const hero = await until(() => player.client.hero);
  return { ...player, hero, id: (await player.look()).id };
}

export type Player = Awaited<ReturnType<typeof play>>;

/** One runs a metre, and the other sees it end up where it is. */
export async function expectToSeeMove(watcher: Player, mover: Player) {
  const { position } = mover.hero.transform;
  const seen = () => watcher.client.entityOf(mover.id)?.transform.position;
  const start = position.z;
  mover.hero.control.move.set(0, 0, 1);
  await until(() => seen()?.z > start + 1);
  mover.hero.control.move.set(0, 0, 0);
  await until(() => mover.hero.controller.velocity.length() < 0.001 && seen().distanceTo(position) < 0.01);
  expect((await watcher.look()).places[mover.id][2]).toBeCloseTo(position.z, 1);
}
