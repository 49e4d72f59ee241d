import { ColliderDesc, init, RigidBodyDesc, World } from '@dimforge/rapier3d-compat';
import {
  createSimulation,
  loadCharacter,
  lookAt,
  mantle,
  naturalMotion,
  placeFeet,
  reach,
  warp,
} from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import { BoxGeometry, Group, MathUtils, Mesh, PerspectiveCamera } from 'three';

import type { Host } from '../bench/hosts/host.js';
import type { Screen } from './screen.js';

const DT = 1 / 60;
const GRAVITY = { x: 0, y: -9.81, z: 0 };
const CENTRE = { x: 0, y: 1, z: 0 };

const random = () => MathUtils.seededRandom();
const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
const anywhere = () => ({ x: 16 * random() - 8, y: 0, z: 16 * random() - 8 });

/** A collected object is freed between tasks, as it is between a game's frames. */
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** The kernel's memory is freed with its owners, so its peak would otherwise hang on when the collector chose to run. */
const collect = (host: Host) => host.held();

/** A floor, a ledge and a lift. Any error that the simulation reports ends the soak. */
async function createYard({ scene }: Screen, physics?: World) {
  const sim = await createSimulation({ scene, physics });
  const floor = new Mesh(new BoxGeometry(200, 1, 200)).translateY(-0.5);
  const level = sim.addLevel(new Group().add(floor, new Mesh(new BoxGeometry(4, 2.4, 4))));
  const errors: unknown[] = [];
  sim.on('error', ({ error }) => errors.push(error));
  const play = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) sim.update(DT);
    if (errors.length > 0) throw errors[0];
  };
  return { sim, level, play };
}

/** What a game does to a character. */
const ANTICS = [
  (_, { control }) => (control.jump = true),
  (_, { control }) => (control.crouch = random() < 0.3),
  (_, { animator }) => animator.play('Roll', { inertialize: true, onEnd() {} }),
  (_, { animator }) => animator.play('Wave', { mask: { include: 'Spine', feather: 2 } }).finished,
  (sim, hero) => warp(sim, hero, 'Attack1', anywhere(), { maxDistance: 2 }),
  (sim, hero) => mantle(sim, hero),
  (sim, hero) => placeFeet(sim, hero),
  (sim, hero) => naturalMotion(sim, hero),
  (sim, hero) => lookAt(sim, hero, CENTRE),
  (sim, hero) => reach(sim, hero, CENTRE).remove(),
  (sim, hero) => sim.ragdoll(hero, { powered: true }).hit('chest', { x: 0, y: 0, z: -20 }),
  (sim, hero) => sim.ragdoll(hero),
  (_, hero) => hero.ragdoll?.remove(),
  (_, hero) => hero.controller.teleport(anywhere()),
];

async function startPlay(host: Host, screen: Screen) {
  const character = await loadCharacter(host.files.mannequin);
  const { sim, play } = await createYard(screen);
  const lift = sim.physics.createRigidBody(RigidBodyDesc.kinematicPositionBased());
  sim.physics.createCollider(ColliderDesc.cuboid(2, 0.1, 2), lift);
  sim.addSystem('beforePhysics', () =>
    lift.setNextKinematicTranslation({ x: 6, y: Math.sin(sim.tick / 100), z: 0 }),
  );
  for (const type of ['footstep', 'hit', 'landed', 'actionEnd'] as const) sim.on(type, () => {});
  sim.on('cameToRest', ({ ragdoll }) => ragdoll.getUp());
  const heroes = [0, 1, 2, 3, 4, 5].map((at) =>
    sim.spawn({ character, position: anywhere(), instanced: at > 3 }),
  );
  createFollowCamera(sim, heroes[0], { camera: new PerspectiveCamera() });
  return {
    physics: sim.physics,
    async run(seconds: number) {
      for (let second = 0; second < seconds; second++) {
        const hero = pick(heroes);
        hero.control.move.subVectors(anywhere(), hero.transform.position).setY(0).setLength(random());
        pick(ANTICS)(sim, pick(heroes));
        const saved = second % 10 === 0 && sim.snapshot();
        play(60);
        if (!saved) continue;
        sim.restore(saved);
        play(60);
        screen.draw();
        await nextTask();
      }
      // Counts are compared with the same things alive.
      for (const hero of heroes) hero.ragdoll?.remove();
    },
    end() {
      sim.dispose();
      character.dispose();
    },
  };
}

function spawnAnything(sim, character) {
  const position = anywhere();
  if (random() < 0.1) return sim.spawn({ position });
  const hero = sim.spawn({ character, position, instanced: random() < 0.5 });
  hero.control.move.set(0, 0, random());
  pick(ANTICS)(sim, hero);
  return hero;
}

async function startSpawns(host: Host, screen: Screen) {
  const BATCH = 10;
  const character = await loadCharacter(host.files.mannequin);
  const { sim, play } = await createYard(screen);
  // One stays throughout, as a game's hero does, so that what characters share is never freed.
  for (const instanced of [false, true]) sim.spawn({ character, position: anywhere(), instanced });
  return {
    physics: sim.physics,
    async run(count: number) {
      for (let spawned = 0; spawned < count; spawned += BATCH) {
        const batch = Array.from({ length: BATCH }, () => spawnAnything(sim, character));
        play(4);
        if (spawned % 100 === 0) screen.draw();
        for (const entity of batch) sim.world.remove(entity);
        // Without this tick, Rapier's broad phase grows a little: see docs/limits.md.
        play(1);
        await (spawned % 200 === 0 ? collect(host) : nextTask());
      }
      screen.draw();
    },
    end() {
      sim.dispose();
      character.dispose();
    },
  };
}

async function startRounds(host: Host, screen: Screen) {
  await init();
  // Every other simulation borrows this world, and must leave it empty.
  const physics = new World(GRAVITY);
  return {
    physics,
    async run(rounds: number) {
      for (let round = 0; round < rounds; round++) {
        const character = await loadCharacter(
          host.files.quaternius && round % 5 === 4 ? host.files.quaternius : host.files.mannequin,
        );
        const { sim, play } = await createYard(screen, round % 2 ? physics : undefined);
        for (const instanced of [false, true]) {
          const hero = sim.spawn({ character, position: anywhere(), instanced });
          placeFeet(sim, hero);
          sim.ragdoll(hero, { powered: true, fall: instanced });
        }
        play(10);
        sim.restore(sim.snapshot());
        play(10);
        screen.draw();
        sim.dispose();
        character.dispose();
        await (round % 5 === 4 ? collect(host) : nextTask());
      }
    },
    end: () => physics.free(),
  };
}

export const PHASES = [
  { name: 'Play', size: 3600, unit: 'seconds', start: startPlay },
  { name: 'Spawns and despawns', size: 10_000, unit: 'characters', start: startSpawns },
  { name: 'Simulations and assets', size: 200, unit: 'rounds', start: startRounds },
];
