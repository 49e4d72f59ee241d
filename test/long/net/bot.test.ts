import { leading, loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { createClient, createServer } from 'surefoot/net';
import { attachments, carrying, pairedActions } from 'surefoot/traversal';
import { Line3, Scene, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { simulate } from '../../support/arena.js';
import { addTraversalYard } from '../../support/bot-traversal.js';
import { buildYard } from '../../support/bot-world.js';
import { playGame, withWindows } from '../../support/bot.js';
import { corpusPath, hasCorpus } from '../../support/corpus.js';
import { BAD_LINK, Pipe, seeded } from '../../support/net.js';

const FIRST = Number(process.env.SUREFOOT_SEED ?? 1);
const GAMES = Number(process.env.SUREFOOT_GAMES ?? 1);
/** In ticks: longer than any delay. */
const LONGEST_DELAY = 45;

/** Joins the bot's game as one of its characters, and checks on every tick that what it is shown makes sense. */
async function joinGame(sim, assets, seed: number, counts) {
  const characters = Object.fromEntries(assets.map((asset, index) => [`body ${index}`, asset]));
  const own = await simulate({
    scene: new Scene(),
    plugins: [attachments, carrying, pairedActions, leading],
  });
  buildYard(own);
  addTraversalYard(own, () => {});
  const random = seeded(seed);
  const [up, down] = [new Pipe(BAD_LINK, random), new Pipe(BAD_LINK, random)];
  const connection = createServer(sim, { characters }).connect({ send: down.send });
  const client = createClient(own, { characters, send: up.send });
  up.receive = (bytes) => connection.receive(bytes);
  down.receive = (bytes) => client.receive(bytes);
  const fail = (entity, fault: string) => {
    const who = entity ? `${entity.controller.mover} ${client.idOf(entity)}` : 'the client';
    throw new Error(`Seed ${seed}, tick ${own.tick}, ${who}: ${fault}`);
  };
  const open = new Map();
  const countWindow =
    (change: number) =>
    ({ entity, name, clip }) => {
      open.set(entity, (open.get(entity) ?? 0) + change);
      if (open.get(entity) < 0) fail(entity, `${name} of ${clip.name} ended and had not started`);
    };
  own.on('windowStart', countWindow(1));
  own.on('windowEnd', countWindow(-1));
  const trails = new Map<number, Vector3[]>();
  const point = new Vector3();

  return () => {
    connection.entity ??= sim.world.with('character').first;
    if (client.hero && random() < 0.03) {
      client.hero.control.move.setFromCylindricalCoords(Math.round(random()), 7 * random(), 0);
      client.hero.control.jump = random() < 0.3;
    }
    down.advance(sim.dt);
    own.update(sim.dt);
    up.advance(sim.dt);
    for (const error of own.takeErrors()) fail(undefined, error);
    if (client.closed || connection.stats.refused > 0) fail(undefined, 'the link has broken');
    for (const entity of sim.world.with('character')) {
      const id = sim.idOf(entity);
      trails.set(id, [...(trails.get(id) ?? []).slice(-LONGEST_DELAY), entity.transform.position.clone()]);
    }
    for (const entity of own.world.with('character')) {
      const { transform, character, object3d, controller, remote, animator } = entity;
      object3d.getObjectByName(character.rig.jointNames[character.rig.head]).getWorldPosition(point);
      if (!(point.distanceTo(object3d.position) < 5.5))
        fail(entity, `its head is drawn at ${point.toArray()}`);
      const windows = animator.playing.filter(({ cursor }) => cursor?.isOpen('hit')).length;
      if (open.get(entity) > windows + 1) fail(entity, 'a window never closed');
      counts[`${remote ? '' : 'own '}${controller.mover}`] = true;
      const gaps = trails.get(client.idOf(entity)!)!.map((place, tick, trail) => {
        const line = new Line3(trail[tick - 1] ?? place, place);
        const nearest =
          line.distance() > 0 ? line.closestPointToPoint(transform.position, true, point) : place;
        return nearest.distanceTo(transform.position);
      });
      if (remote && Math.min(...gaps) > 0.3)
        fail(entity, `it is ${Math.min(...gaps)} m off the server's path`);
    }
  };
}

async function play(assets, seed: number) {
  const seen = {};
  await playGame(assets, seed, 40, (sim) => joinGame(sim, assets, seed, seen));
  expect(Object.keys(seen)).toEqual(expect.arrayContaining(['ragdoll', 'getUp', 'default', 'own default']));
}

it.each(Array.from({ length: GAMES }, (_, game) => FIRST + game))(
  "a client plays in the bot's game of seed %i",
  async (seed) => {
    const assets = [withWindows(await loadMannequin())];
    for (const file of hasCorpus && seed % 2 === 0 ? ['kaykit-knight.glb', 'gdquest-mannequiny.glb'] : [])
      assets.push(withWindows(await loadCharacter(corpusPath(file), { height: 1.7, onWarning() {} })));
    await play(assets, seed);
  },
);
