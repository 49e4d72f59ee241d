import { ColliderDesc, RigidBodyDesc, World, init } from '@dimforge/rapier3d-compat';
import { ControllerWorld, type Controller } from 'surefoot';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  loadControllerAlone,
  loadControllers,
  saveControllers,
} from '../../src/character/saving/controllers.js';
import { saveController } from '../../src/character/saving/fields.js';
import { addBlocks, BUILDS, vector, type Build } from '../support/arena.js';
import { randomRoom, seededRandom } from '../support/random-room.js';

const DT = 1 / 60;
await init();

/** A room of tilted boxes with a sensor in it. `shuffled` builds the same room with other handles. */
function room(seed: number, build: Build, shuffled = false) {
  const physics = new World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  const events: string[] = [];
  const controllers = new ControllerWorld(physics, {
    onEvent: (type, { transform }) => events.push(`${type} ${transform.position.toArray()}`),
    onError: (error) => expect.unreachable(String(error)),
  });
  const addSensor = () => physics.createCollider(ColliderDesc.cuboid(3, 9, 9).setSensor(true));
  const blocks = randomRoom(seededRandom(seed));
  if (shuffled) addSensor();
  addBlocks({ physics } as never, build, shuffled && build === 'boxes' ? blocks.reverse() : blocks);
  if (!shuffled) addSensor();
  return { physics, controllers, events };
}

/** Input that depends only on the tick and the character, with pauses long enough to sleep in. */
function steer({ control }: Controller, tick: number, who = 0) {
  const random = seededRandom(1 + Math.floor(tick / 70) * 31 + who * 977);
  const rests = random() < 0.3;
  control.move.set(random(-1, 1), 0, random(-1, 1)).multiplyScalar(rests ? 0 : 0.6);
  control.jump = !rests && tick % 70 === 20;
  control.crouch = random() < 0.2;
}

const motionOf = ({ transform, velocity, grounded, contacts, sensors, collider }: Controller) => [
  ...transform.position,
  ...transform.rotation,
  ...velocity,
  grounded,
  contacts.length,
  sensors.length,
  collider.halfHeight(),
];

describe.each(BUILDS)('saved controllers, among %s', (build) => {
  it('replay a crowd exactly after Rapier is restored, here or in a new world', () => {
    const first = room(1, build);
    const { physics, controllers } = first;
    const crowd = Array.from({ length: 12 }, (_, at) =>
      controllers.create({ position: vector(at - 6, 3, at % 3) }),
    );
    const raft = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 2.6, 1));
    physics.createCollider(ColliderDesc.cuboid(3, 0.1, 3).setMass(200), raft);
    const play = ({ controllers, events }: typeof first, from: number, to: number) => {
      events.length = 0;
      for (let tick = from; tick < to; tick++) {
        controllers.list().forEach((controller, who) => steer(controller, tick, who));
        if (tick === 150) controllers.remove(controllers.list()[3]);
        if (tick === 160) controllers.create({ position: vector(0, 4, 0) });
        controllers.step(DT);
      }
      return [saveControllers(controllers), [...events]];
    };
    play(first, 0, 130);
    const [bytes, saved] = [physics.takeSnapshot(), saveControllers(controllers)];
    const expected = play(first, 130, 300);
    const newcomer = controllers.list().at(-1)!;

    for (const [target, reuse] of [
      [first, crowd],
      [room(2, build), []],
    ] as const) {
      const restored = World.restoreSnapshot(bytes);
      target.physics.free();
      Object.assign(target.physics, restored);
      const before = target.physics.takeSnapshot();
      const loaded = loadControllers(target.controllers, saved, reuse);
      expect(Buffer.compare(target.physics.takeSnapshot(), before)).toBe(0);
      reuse.forEach((controller, at) => expect(loaded[at]).toBe(controller));
      expect(play(target, 130, 300)).toEqual(expected);
    }
    expect(() => newcomer.jump()).toThrow(/removed/);
  });

  it('follow a server bit for bit when loaded alone and stepped alone, whatever their handles', () => {
    const [server, client] = [room(3, build), room(3, build, true)];
    const hero = server.controllers.create({ position: vector(0, 3, 0), settings: { radius: 0.25 } });
    const ghost = client.controllers.create({ position: vector(4, 3, 4) });
    client.controllers.step(DT);
    for (let tick = 0; tick < 900; tick++) {
      if (tick % 13 === 0) loadControllerAlone(ghost, saveController(hero));
      steer(hero, tick);
      steer(ghost, tick);
      server.events.length = client.events.length = 0;
      server.controllers.step(DT);
      client.controllers.beginAlone(ghost);
      client.controllers.moveAlone(ghost, DT);
      client.controllers.solveAlone(ghost, DT);
      expect([tick, motionOf(ghost), client.events]).toEqual([tick, motionOf(hero), server.events]);
      expect(vector().copy(ghost.body.translation()).distanceTo(hero.body.translation())).toBeLessThan(1e-4);
    }
  });
});

it('steps one character alone against the others, and changes none of them', () => {
  const physics = new World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  physics.createCollider(ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0));
  const crate = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(-3, 0.5, 0));
  physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(20), crate);
  const controllers = new ControllerWorld(physics);
  const [hero, other] = [0, 3].map((x) => controllers.create({ position: vector(x, 0, 0) }));
  for (let tick = 0; tick < 90; tick++) controllers.step(DT);
  other.control.move.set(0, 0, 1);
  const before = [saveController(other), crate.linvel(), crate.isSleeping()];
  for (const [way, stop] of [
    [1, 2.4],
    [-1, -2.2],
  ]) {
    hero.control.move.set(way, 0, 0);
    for (let tick = 0; tick < 60; tick++) {
      controllers.beginAlone(hero);
      controllers.moveAlone(hero, DT);
      controllers.solveAlone(hero, DT);
    }
    expect(hero.transform.position.x).toBeCloseTo(stop, 2);
  }
  expect([saveController(other), crate.linvel(), crate.isSleeping()]).toEqual(before);
});

it('refuses a state that lacks a field, and changes nothing', () => {
  const { controllers } = room(1, 'boxes');
  const [hero, other] = [3, 5].map((x) => controllers.create({ position: vector(x, 3, 0) }));
  const before = saveController(hero);
  expect(() => loadControllerAlone(hero, { ...saveController(other), settings: {} })).toThrow(/"radius"/);
  expect(saveController(hero)).toEqual(before);
});
