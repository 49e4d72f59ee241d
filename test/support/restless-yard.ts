import { ColliderDesc, RigidBodyDesc, type Collider, type RigidBody } from '@dimforge/rapier3d-compat';
import { accelerator, createSimulation, snapshots } from 'surefoot/core';
import { PlaneGeometry, Quaternion } from 'three';
import { heading, rotationOf, vector } from './arena.js';
import { seededRandom } from './random-room.js';

export const GROUNDS = ['a box', 'a tilted box', 'a mesh', 'a heightfield'] as const;
export type Ground = (typeof GROUNDS)[number];

const EVENTS = ['landed', 'leftGround', 'hit', 'crushed', 'sensorEnter', 'sensorExit', 'error'] as const;
const HALF = 7;
const hills = (x: number, z: number) => 0.4 * Math.sin(x * 0.5) * Math.cos(z * 0.4);

function groundOf(ground: Ground) {
  if (ground === 'a heightfield') {
    const heights = Float32Array.from({ length: 169 }, (_, at) => hills(2 * (at % 13), (2 * at) / 13));
    return ColliderDesc.heightfield(12, 12, heights, vector(26, 1, 26));
  }
  if (ground === 'a mesh') {
    const { attributes, index } = new PlaneGeometry(26, 26, 13, 13).rotateX(-Math.PI / 2);
    const vertices = attributes.position.array as Float32Array;
    // Half of it is flat, where neighbouring triangles share a plane.
    for (let at = 0; at < vertices.length; at += 3)
      vertices[at + 1] = Math.max(hills(vertices[at], vertices[at + 2]), 0);
    return ColliderDesc.trimesh(vertices, Uint32Array.from(index!.array));
  }
  const turn = rotationOf({
    size: [0, 0, 0],
    at: [0, 0, 0],
    turn: ground === 'a box' ? [0, 0, 0] : [0.1, 1, 0.05],
  });
  return ColliderDesc.cuboid(13, 0.5, 13).setTranslation(0, -0.5, 0).setRotation(turn);
}

/**
 * Characters wander while the game changes whatever it can, mostly right beside one of them. Two yards of one seed
 * get the same changes.
 */
export async function restlessYard(seed: number, ground: Ground, isAccelerated: boolean, count = 10) {
  const random = seededRandom(seed);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const sim = await createSimulation({ plugins: isAccelerated ? [snapshots, accelerator] : [snapshots] });
  const { physics } = sim;
  const log: unknown[] = [];
  for (const type of EVENTS) sim.on(type, () => log.push(type));
  const floorBody = seed % 2 ? physics.createRigidBody(RigidBodyDesc.fixed()) : undefined;
  const floor = physics.createCollider(groundOf(ground), floorBody);
  const anywhere = () => vector(random(-HALF, HALF), 1.5, random(-HALF, HALF));
  const crowd = Array.from({ length: count }, (_, at) =>
    sim.spawn({ position: anywhere(), controller: at === 0 ? { front: 1, back: 0.6 } : {} }),
  );
  const ahead = () => {
    const { transform, controller } = pick(crowd);
    return vector(0, random(0, 1), 0)
      .add(transform.position)
      .addScaledVector(controller.velocity, random(0, 0.3));
  };
  const anyTurn = () => new Quaternion().setFromAxisAngle(heading(random(0, 360)), random(0, 1));
  const boxes: Collider[] = [];
  const addBox = (at = ahead()) => {
    const body =
      random() < 0.5 ? physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(at.x, at.y, at.z)) : null;
    const box = ColliderDesc.cuboid(random(0.1, 0.5), random(0.05, 0.5), random(0.1, 0.5));
    boxes.push(
      body ? physics.createCollider(box, body) : physics.createCollider(box.setTranslation(at.x, at.y, at.z)),
    );
  };
  for (let box = 0; box < 8; box++) addBox(anywhere().setY(0));
  const withBody = (change: (body: RigidBody) => void) => {
    const body = pick(boxes).parent();
    if (body) change(body);
  };
  const settings = () => pick(crowd).controller.settings;
  let stopIgnoring = () => {};

  const changes = [
    () => boxes.length < 14 && addBox(),
    () => boxes.length > 4 && physics.removeCollider(boxes.shift()!, true),
    () => pick(boxes).setTranslation(ahead()),
    () => pick(boxes).setRotation(anyTurn()),
    () => pick(boxes).setTranslationWrtParent(heading(random(0, 360))),
    () => pick(boxes).setHalfExtents(vector(random(0.1, 1.5), random(0.05, 0.3), random(0.1, 1.5))),
    () => pick(boxes).setShape(ColliderDesc.cuboid(random(0.1, 1), 0.2, 1).shape),
    () => pick(boxes).setEnabled(random() < 0.5),
    () => pick(boxes).setSensor(random() < 0.3),
    () => pick(boxes).setCollisionGroups(random() < 0.5 ? 0 : 0xffffffff),
    () => withBody((body) => body.setTranslation(ahead(), true)),
    () => withBody((body) => body.setRotation(anyTurn(), true)),
    () => withBody((body) => body.setEnabled(random() < 0.5)),
    () => withBody((body) => body.setBodyType(Math.floor(random(0, 3)), true)),
    () =>
      (floorBody ?? floor).setTranslation(
        vector(0, random(-0.02, 0.02), 0).add((floorBody ?? floor).translation()),
        true,
      ),
    () => (settings().radius = random(0.2, 0.4)),
    () => (settings().stepHeight = random(0, 0.5)),
    () => (settings().maxSlope = random(0.05, 1)),
    () => (settings().collisionGroups = random() < 0.2 ? 0 : 0xffffffff),
    () => (settings().filter = random() < 0.2 ? (collider) => collider !== floor || sim.tick % 90 > 5 : null),
    () => settings().gravity.set(random() < 0.5 ? 0 : random(-3, 3), -30, 0),
    () => pick(crowd).controller.teleport(ahead()),
    () => (pick(crowd).transform.position.x += 0.1),
    () => pick(crowd).transform.rotation.setFromAxisAngle(vector(0, 1, 0), random(0, 6)),
    () => pick(crowd).controller.addImpulse(vector(random(-300, 300), pick([0, -50, 200]), 0)),
    () => (pick(crowd).controller.enabled = random() < 0.8),
    () => (pick(crowd).control.crouch = random() < 0.5),
    () => (pick(crowd).control.jump = true),
    () => {
      stopIgnoring();
      stopIgnoring = floorBody ? pick(crowd).controller.ignoreBody(floorBody) : stopIgnoring;
    },
  ];
  const perhapsChange = () => random() < 0.06 && pick(changes)();
  for (const stage of ['control', 'afterPhysics'] as const) sim.addSystem(stage, perhapsChange);
  sim.addSystem('control', () => {
    for (const { control, controller, transform } of crowd) {
      if (random() < 0.02)
        control.move.copy(heading(random(0, 360))).multiplyScalar(pick([0, 0.1, 0.3, 0.3, 1]));
      if (transform.position.length() > 1.6 * HALF) controller.teleport(anywhere());
    }
  });

  return {
    sim,
    crowd,
    /** Runs a tick, in one of the ways that a game can, and returns its events and all of each controller's state. */
    tick() {
      const way = random();
      if (way < 0.003) sim.restore(sim.snapshot());
      if (way > 0.99) sim.stepCharacter(pick(crowd));
      if (way < 0.5) sim.step();
      else if (way < 0.75) {
        const remove = sim.addSystem('beforePhysics', perhapsChange);
        sim.step();
        remove();
      } else {
        sim.beforePhysics();
        perhapsChange();
        physics.step();
        perhapsChange();
        sim.afterPhysics();
      }
      for (const { controller } of crowd) {
        const { velocity, ground, state, contacts, transform } = controller;
        for (const each of [velocity, ground.point, ground.normal, ground.velocity, transform.position])
          each.toArray(log as number[], log.length);
        log.push(ground.collider?.handle, contacts.length, state.sensors.length);
        for (const value of Object.values(state)) {
          if (typeof value !== 'object') log.push(value);
          else value?.toArray?.(log, log.length);
        }
      }
      return log.splice(0);
    },
  };
}

/** Returns the first tick on which the accelerator changed a bit, and the share of moves that were in a clearing. */
export async function compareYards(seed: number, ground: Ground, ticks: number, count?: number) {
  const [plain, fast] = [
    await restlessYard(seed, ground, false, count),
    await restlessYard(seed, ground, true, count),
  ];
  let differsAt: number | undefined;
  let cleared = 0;
  for (let tick = 0; tick < ticks && differsAt === undefined; tick++) {
    const [expected, actual] = [plain.tick(), fast.tick()];
    const isSame =
      expected.length === actual.length && expected.every((value, at) => Object.is(value, actual[at]));
    if (!isSame) differsAt = tick;
    cleared += fast.crowd.filter(({ controller }) => controller.clearedAt > 0).length / fast.crowd.length;
  }
  for (const { sim } of [plain, fast]) sim.dispose();
  return { differsAt, cleared: cleared / ticks };
}
