import fc from 'fast-check';
import { createSimulation, lookAt, mantle, naturalMotion, placeFeet, vault, warp } from 'surefoot';
import { Group, Scene } from 'three';
import { expect } from 'vitest';
import { addCrate, at, box, digest, EVENTS, GRAPH, observe } from '../snapshot/scene.js';
import { sharedMannequin } from './stage.js';

const between = (min: number, max: number) =>
  fc.integer({ min: Math.round(min * 100), max: Math.round(max * 100) }).map((n) => n / 100);
const vector = (size: number) =>
  fc.record({ x: between(-size, size), y: between(0, size), z: between(-size, size) });
const place = fc.record({ x: between(-3, 3), y: fc.constantFrom(0, 0, 0, 0.4, 2), z: between(-3, 3) });
const clip = fc.constantFrom('Roll', 'Wave', 'Attack1', 'Attack2', 'Flinch', 'Walk', 'TurnLeft');
const flag = fc.boolean();
const some = (members) => fc.record(members, { requiredKeys: [] });

const isStanding = ({ ragdoll }) => !ragdoll || ragdoll.state === 'standing';
const pick = (list, index) => list[index % list.length];

/** The capsules of a simulation, by id, so that a replay picks the same ones. */
const capsules = (sim) => [...sim.world.with('controller')].sort((a, b) => sim.idOf(a) - sim.idOf(b));

/**
 * What a game may do: how often, with what, and how. `one` is any capsule and `actor` any with a model, if there is
 * one. An input keeps no state of its own, so it can be given again after a restore.
 */
const INPUTS = {
  spawn: [
    4,
    { position: place, kind: fc.constantFrom('plain', 'plain', 'instanced', 'graph', 'bare', 'byHand') },
    ({ sim, character }, { position, kind }) => {
      if (kind === 'byHand') return sim.world.add({ character }).controller.teleport(position);
      const own = { plain: {}, instanced: { instanced: true, tint: 'red' }, graph: { graph: GRAPH } }[kind];
      sim.spawn(own ? { character, position, ...own } : { position });
    },
  ],
  despawn: [1, {}, ({ sim, one }) => one && sim.world.remove(one)],
  respawn: [1, {}, ({ sim, one }) => one && sim.world.add(sim.world.remove(one))],
  crate: [1, { position: place }, ({ sim, held }, { position }) => held.add(addCrate(sim, position))],
  breakCrate: [
    1,
    {},
    ({ sim }, { who }) => {
      const body = pick(sim.world.with('follow', 'object3d').entities, who)?.follow.body;
      if (body?.isValid()) sim.physics.removeRigidBody(body);
    },
  ],
  steer: [
    3,
    {
      move: vector(1),
      control: fc.record({ jump: flag, crouch: flag, face: fc.option(vector(1), { freq: 2 }) }),
    },
    ({ one }, { move, control }) =>
      one && Object.assign(one.control, structuredClone(control)).move.copy(move).setY(0),
  ],
  play: [
    3,
    {
      clip,
      options: some({
        fade: between(0, 0.5),
        inertialize: flag,
        queue: flag,
        loop: flag,
        speed: between(-1, 2),
        mask: fc.constant('upperBody'),
      }),
    },
    ({ actor }, { clip, options }) => actor?.animator.play(clip, { ...options }),
  ],
  stop: [1, {}, ({ actor }) => actor?.animator.stop()],
  teleport: [1, { position: place }, ({ one }, { position }) => one?.controller.teleport(position)],
  shove: [1, { impulse: vector(400) }, ({ one }, { impulse }) => one?.controller.addImpulse(impulse)],
  ragdoll: [
    3,
    {
      options: some({
        powered: flag,
        hitBoxes: flag,
        fall: flag,
        strength: between(0, 1),
        fallenStrength: between(0, 1),
      }),
    },
    ({ sim, actor }, { options }) => actor && sim.ragdoll(actor, { ...options }),
  ],
  hit: [
    2,
    { impulse: vector(80), limb: fc.nat(20) },
    ({ ragdoll }, { impulse, limb }) => ragdoll?.hit(pick(ragdoll.limbs, limb), impulse),
  ],
  getUp: [3, {}, ({ ragdoll }) => ragdoll?.getUp()],
  removeRagdoll: [1, {}, ({ ragdoll }) => ragdoll?.remove()],
  warp: [
    3,
    { position: place, other: fc.option(fc.nat(9), { freq: 2 }) },
    ({ sim, actor }, { position, other }) =>
      actor && warp(sim, actor, 'Roll', other === null ? { ...position } : pick(capsules(sim), other)),
  ],
  climb: [
    2,
    { isVault: flag },
    ({ sim, actor }, { isVault }) => {
      actor?.controller.teleport(at(0, 0, isVault ? -3 : 3.2));
      if (actor) (isVault ? vault : mantle)(sim, actor, { direction: at(0, 0, isVault ? -1 : 1) });
    },
  ],
  correct: [1, {}, ({ sim, actor }) => actor && placeFeet(sim, actor) && lookAt(sim, actor, at(0, 1, 0))],
  naturalMotion: [
    3,
    { feel: fc.constantFrom('arcade', 'natural', 'heavy', null) },
    ({ sim, actor }, { feel }) =>
      actor && (feel ? naturalMotion(sim, actor, { feel }) : actor.naturalMotion?.remove()),
  ],
  settings: [
    2,
    {
      settings: some({
        radius: between(0.15, 0.45),
        height: between(1, 2.2),
        stepHeight: between(0, 0.45),
        jumpSpeed: between(1, 12),
        rootMotion: flag,
        mass: between(20, 200),
      }),
    },
    ({ one }, { settings }) => one && Object.assign(one.controller.settings, settings),
  ],
  removeGround: [1, {}, ({ levels }) => levels.forEach((level) => level.remove())],
  addGround: [2, {}, (game) => addGround(game)],
  update: [
    14,
    {
      frames: fc.array(between(0, 0.12), { minLength: 1, maxLength: 5 }),
      fatal: fc.option(fc.constantFrom(...EVENTS), { freq: 2 }),
    },
    ({ sim }, { frames, fatal }) => {
      const stop = fatal && sim.on(fatal, ({ entity }) => sim.world.remove(entity));
      for (const seconds of frames) sim.update(seconds);
      stop?.();
    },
  ],
  stepAlone: [
    1,
    { events: flag },
    ({ sim, one }, { events }) => one && isStanding(one) && sim.stepCharacter(one, { events }),
  ],
  // Its bytes are filled in as it is first given.
  restoreAlone: [2, {}, ({ sim, one }, { bytes }) => bytes && sim.restoreCharacter(one, bytes)],
};
const TIME_TRAVEL = { snapshot: [5, {}], restore: [3, { isCopy: flag }], snapshotAlone: [2, {}] };

const anyStep = fc.oneof(
  ...Object.entries({ ...INPUTS, ...TIME_TRAVEL }).map(([name, [weight, members]]) => ({
    weight,
    arbitrary: fc.record({ name: fc.constant(name), who: fc.nat(9), ...members }),
  })),
);

function addGround({ sim, levels }) {
  for (const level of levels) level.remove();
  const boxes = [
    box([40, 1, 40], [0, -0.5, 0]),
    box([6, 1.3, 2], [0, 0.65, 5]),
    box([6, 1, 0.3], [0, 0.5, -4]),
  ];
  levels.push(sim.addLevel(new Group().add(...boxes)));
}

function castFor(game, who) {
  const all = capsules(game.sim);
  const ragdolls = all.flatMap(({ ragdoll }) => (ragdoll && !ragdoll.isRemoved ? ragdoll : []));
  const actors = all.filter(({ character }) => character);
  return { ...game, one: pick(all, who), actor: pick(actors, who), ragdoll: pick(ragdolls, who) };
}

function expectSound({ sim, levels, held, errors }) {
  const { physics, world } = sim;
  expect(errors).toEqual([]);
  const [bodies, colliders] = [[], levels.flatMap((level) => level.colliders).filter((one) => one.isValid())];
  for (const entity of world) held.add(entity);
  for (const entity of held) {
    const { controller, transform, ragdoll, follow } = entity;
    if (!world.has(entity)) {
      if ((controller ?? follow).body.isValid()) throw new Error('An entity that is gone has a valid body.');
      continue;
    }
    const owners = [controller ?? [], ragdoll?.limbs.filter(({ body }) => body) ?? []].flat();
    if (follow?.body.isValid()) owners.push({ body: follow.body, collider: follow.body.collider(0) });
    bodies.push(...owners.map(({ body }) => body));
    colliders.push(...owners.map(({ collider }) => collider));
    const places = [
      transform?.position,
      controller?.velocity,
      entity.object3d?.position,
      ...owners.map(({ body }) => body.translation()),
    ];
    if (entity.character) places.push(entity.animator.getJointPosition('Head'));
    if (places.some((one) => one && !Number.isFinite(one.x + one.y + one.z)))
      throw new Error('A place is NaN.');
  }
  expect([physics.bodies.raw.len(), physics.colliders.raw.len()]).toEqual([bodies.length, colliders.length]);
  expect([physics.bodies.len(), physics.colliders.len()]).toEqual([bodies.length, colliders.length]);
  const stale = [
    ...bodies.filter((body) => physics.getRigidBody(body.handle) !== body),
    ...colliders.filter((collider) => physics.getCollider(collider.handle) !== collider),
    ...physics.impulseJoints.getAll().filter((joint) => !joint.isValid() || !joint.body1().isValid()),
  ];
  expect(stale.length).toBe(0);
}

export async function play(steps) {
  const sim = await createSimulation({ scene: new Scene() });
  const game = { sim, character: await sharedMannequin(), levels: [], held: new Set(), errors: [] };
  sim.on('error', ({ error }) => game.errors.push(error));
  const give = (step) => INPUTS[step.name][2](castFor(game, step.who), step);
  const saves = [];
  const states = new Map<string, Uint8Array>();
  let [from, inputs] = [undefined, []];
  const save = () => {
    saves.push((from = { bytes: sim.snapshot(), seen: observe(sim), entities: capsules(sim), from, inputs }));
    inputs = [];
  };
  addGround(game);
  sim.spawn({ character: game.character });
  save();
  for (const given of steps) {
    const step = { ...given };
    const { one } = castFor(game, step.who);
    const kind = one && isStanding(one) && JSON.stringify(one.animator?.graph ?? null);
    if (step.name === 'snapshot') save();
    else if (step.name === 'snapshotAlone') {
      if (kind) states.set(kind, sim.snapshotCharacter(one));
    } else if (step.name === 'restore') {
      save();
      from = pick(saves, step.who);
      sim.restore(step.isCopy ? from.bytes.slice() : from.bytes);
      expect(observe(sim)).toBe(from.seen);
      if (!step.isCopy)
        expect(capsules(sim).every((entity, index) => entity === from.entities[index])).toBe(true);
    } else {
      if (step.name === 'restoreAlone') step.bytes = states.get(kind);
      give(step);
      inputs.push(step);
    }
    expectSound(game);
  }
  save();
  for (const { bytes, seen, from, inputs } of saves.slice(1).reverse()) {
    sim.restore(from.bytes);
    inputs.forEach(give);
    expect(observe(sim)).toBe(seen);
    expect(digest(sim.snapshot())).toBe(digest(bytes));
    expectSound(game);
  }
  // Not after a failure: a world that has panicked cannot be freed, and that error would hide the first.
  sim.dispose();
}

/** Drives the public API in random order, and then replays the way to every snapshot from the one before. */
export function playAtRandom({ runs, steps }: { runs: number; steps: number }) {
  const game = fc.array(anyStep, { maxLength: steps, size: 'max' });
  // Shrinking a long game that fails can take longer than CI has.
  const limits = { interruptAfterTimeLimit: 240_000, markInterruptAsFailure: true };
  return fc.assert(fc.asyncProperty(game, play), { numRuns: runs, ...limits });
}
