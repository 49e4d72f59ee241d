import { naturalMotion, placeFeet, type CharacterAsset } from 'surefoot';
import { buildMotionDatabase } from 'surefoot/matching';
import { MathUtils, Quaternion, Scene, Vector3 } from 'three';
import { heading, simulate, vector } from './arena.js';
import { MOVES } from './bot-moves.js';
import { mapYard } from './bot-navigation.js';
import { addTraversalYard } from './bot-traversal.js';
import { buildYard, FASTEST_DECK, PLACES, YARD } from './bot-world.js';

const PLAYERS = 5;
/** In ticks: the mean time between two moves. */
const MOVE_INTERVAL = 8;
/** In seconds: the longest that anything may withhold control, or keep a window open, with no new cause. */
const LONGEST_HOLD = 10;
/** In m/s. A run or the hardest blow, on the fastest deck. A lunge of 1.5 m in 0.3 s, or a fall, is faster. */
const FASTEST = 12 + FASTEST_DECK;
const FASTEST_FALL = 20;
const FASTEST_LUNGE = 20;
/** In metres. A capsule steps up or gets out of an overlap by this much at once, and a get-up finds room this near. */
const STEP = 0.45;
const ROOM = 3.5;

/** Of each humanoid's own clips. */
const databases = new WeakMap();

function createDice(seed: number) {
  MathUtils.seededRandom(7919 * seed + 1);
  const next = () => MathUtils.seededRandom();
  return {
    next,
    pick: (list) => list[Math.floor(next() * list.length)],
    direction: () => heading(360 * next()),
    facing: ({ x, z }) => new Quaternion().setFromAxisAngle(vector(0, 1, 0), Math.atan2(x, z)),
  };
}

/** Short clips that a game might play as actions. Each is given a window. */
function actionsOf({ character: { clips } }) {
  const short = clips.names.filter((name) => clips.get(name).duration > 0.3 && clips.get(name).duration < 2);
  return short.length > 0 ? short : clips.names;
}

/**
 * Plays a seeded game with every feature at once, and throws on the first tick that nothing explains. `audience` is
 * given the simulation, and gives back what to call after each tick.
 */
export async function playGame(characters: CharacterAsset[], seed: number, seconds: number, audience?) {
  const dice = createDice(seed);
  const scene = new Scene();
  const sim = await simulate({ scene });
  buildYard(sim);
  const watched = new Map();
  const log: string[] = [];
  const counts: Record<string, number> = {};
  const count = (name: string) => (counts[name] = (counts[name] ?? 0) + 1);
  const watch = (entity) => {
    if (!watched.has(entity))
      watched.set(entity, {
        place: new Vector3(),
        state: '',
        heldFor: 0,
        excused: 2,
        windows: 0,
        openFor: 0,
      });
    return watched.get(entity);
  };
  const fail = (entity, fault: string) => {
    const where = entity.transform.position.toArray().map((value) => value.toFixed(2));
    const doing = `${entity.character.name} ${sim.idOf(entity)}, ${entity.controller.mover}, at ${where.join(' ')}`;
    throw new Error(
      `Seed ${seed}, tick ${sim.tick}: ${fault} (${doing}). Last moves: ${log.slice(-12).join(', ')}`,
    );
  };
  const players = () => [...sim.world.with('character')].sort((a, b) => sim.idOf(a) - sim.idOf(b));
  const spawn = (place = dice.pick(PLACES)) => {
    const character = dice.pick(characters);
    const entity = sim.spawn({ character, position: place.position, longBody: !character.humanoid });
    sim.ragdoll(entity, { powered: true, balance: !!character.humanoid });
    placeFeet(sim, entity);
    if (dice.next() < 0.5) naturalMotion(sim, entity);
  };
  for (const character of characters.filter(({ humanoid, roles }) => humanoid && roles.gaits.length > 0))
    if (!databases.has(character))
      databases.set(character, await buildMotionDatabase(character, [], { onWarning() {} }));
  let saved;
  const game = {
    sim,
    navmesh: await mapYard(sim),
    dice,
    characters,
    databases,
    actionsOf,
    /** Its riders go with it. */
    excuse(entity) {
      watch(entity).excused = 3;
      for (const rider of players()) if (rider.attachment?.parent === entity) game.excuse(rider);
    },
    replace: (entity) => (sim.world.remove(entity), spawn()),
    save: () => (saved = sim.snapshot()),
    restore() {
      if (!saved) return;
      sim.restore(saved);
      players().forEach(game.excuse);
    },
  };

  addTraversalYard(sim, game.excuse);
  sim.on('cameToRest', ({ ragdoll }) => ragdoll.getUp());
  sim.on('windowStart', ({ entity }) =>
    Object.assign(watch(entity), { windows: watch(entity).windows + 1, openFor: 0 }),
  );
  // A restore can land inside a window, whose start was then never heard.
  sim.on('windowEnd', ({ entity }) => (watch(entity).windows = Math.max(watch(entity).windows - 1, 0)));
  // A new blow is a new cause.
  for (const type of ['limbHit', 'fell']) sim.on(type, ({ entity }) => (watch(entity).heldFor = 0));
  // The pelvis may take the whole of a blow, until the joints have shared it out.
  sim.on('fell', ({ entity }) => (watch(entity).joltedUntil = sim.tick + 6));
  for (const type of ['fell', 'gotUp', 'landed', 'windowStart']) sim.on(type, () => count(type));

  function check(entity) {
    const { controller, transform, ragdoll } = entity;
    const seen = watch(entity);
    const { position } = transform;
    const moved = position.clone().sub(seen.place);
    // A rider is swung about by its mount's clips, and teleported with it. The mount answers for where both are.
    const mount = entity.attachment?.parent?.transform;
    if (mount) {
      if (!(position.distanceTo(mount.position) < ROOM)) fail(entity, 'it is far from its mount');
      seen.isLunging = true;
      return void count('riding');
    }
    if (!(
      Math.max(Math.abs(position.x), Math.abs(position.z)) < YARD + STEP &&
      position.y > -0.5 &&
      position.y < 12
    ))
      fail(entity, 'it has left the yard');
    const { x, y, z } = controller.velocity;
    seen.isLunging ||= sim.tick <= seen.joltedUntil;
    if (!(
      Math.hypot(x, z) < (seen.isLunging || controller.mover === 'warp' ? FASTEST_LUNGE : FASTEST) &&
      y < FASTEST &&
      y > -FASTEST_FALL
    ))
      fail(entity, `its velocity is ${[x, y, z]}`);
    const slack = seen.state === 'fallen' && ragdoll.state !== 'fallen' ? ROOM : STEP;
    if (seen.excused-- <= 0 && moved.length() > FASTEST_FALL * sim.dt + slack)
      fail(entity, `it jumped by ${moved.toArray()}`);
    const head = entity.object3d
      .getObjectByName(entity.character.rig.jointNames[entity.character.rig.head])
      .getWorldPosition(moved);
    if (!(head.distanceTo(position) < ROOM + 2)) fail(entity, `its head is drawn at ${head.toArray()}`);
    seen.heldFor = controller.mover === 'default' || seen.excused > 0 ? 0 : seen.heldFor + sim.dt;
    if (seen.heldFor > LONGEST_HOLD) fail(entity, 'it has had no control for too long');
    seen.openFor = seen.windows > 0 ? seen.openFor + sim.dt : 0;
    if (seen.openFor > LONGEST_HOLD) fail(entity, `${seen.windows} windows are open`);
    count(controller.mover);
    if (entity.motionMatching) count('matched');
    seen.place.copy(position);
    seen.state = ragdoll.state;
    seen.isLunging = controller.mover === 'warp';
  }

  const table = Object.entries(MOVES);
  const total = table.reduce((sum, [, [weight]]) => sum + weight, 0);
  PLACES.slice(0, PLAYERS).forEach((place) => spawn(place));
  const afterTick = await audience?.(sim);
  for (let tick = 0; tick < seconds / sim.dt; tick++) {
    if (dice.next() < 1 / MOVE_INTERVAL) {
      let roll = dice.next() * total;
      const [name, [, move]] = table.find(([, [weight]]) => (roll -= weight) < 0)!;
      const one = dice.pick(players());
      log.push(`${sim.tick} ${name} ${sim.idOf(one)}`);
      move({ ...game, one, other: dice.pick(players().filter((other) => other !== one)) });
    }
    sim.step();
    sim.present(0.5);
    players().forEach(check);
    afterTick?.();
  }
  for (const entity of players()) sim.world.remove(entity);
  sim.step();
  for (const [entity, { windows }] of watched)
    if (windows !== 0) fail(entity, `${windows} windows never closed`);
  return counts;
}

/** Gives every action of a character a window, so that the bot opens many. It must be the test's own copy. */
export function withWindows(character: CharacterAsset) {
  // A character with no idle stands on one frame of its gait, which may be inside a window for good.
  for (const name of actionsOf({ character }).filter((one) => !character.roles.gaits.includes(one))) {
    const { duration } = character.clips.get(name);
    character.clips.edit(name, { windows: [{ name: 'hit', start: 0.1 * duration, end: 0.8 * duration }] });
  }
  return character;
}
