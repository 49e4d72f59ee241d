import { ColliderDesc, init, World } from '@dimforge/rapier3d-compat';
import { ControllerWorld } from 'surefoot';
import { IcosahedronGeometry, Mesh, Quaternion } from 'three';
import { describe, expect, it } from 'vitest';
import {
  arena,
  BUILDS,
  BUILDS_AND_DRIVES,
  drive,
  FLOOR,
  record,
  run,
  simulate,
  trace,
  vector,
} from '../support/arena.js';

const facing = ({ transform }) => vector(0, 0, 1).applyQuaternion(transform.rotation);
const yaw = (hero) => Math.atan2(facing(hero).x, facing(hero).z);

describe('input', () => {
  it.each([30, 60, 144])('closes on its speed and heading by sharpness at %d Hz', async (tickRate) => {
    const sim = await arena('boxes', [FLOOR], { tickRate });
    const hero = sim.spawn({ controller: { groundedMovementSharpness: 3, rotationSharpness: 2 } });
    hero.control.move.set(0.5, 0, 0);
    run(sim, 0.5);
    expect(hero.controller.velocity.x).toBeCloseTo(5 * (1 - Math.exp(-1.5)), 9);
    expect(yaw(hero)).toBeCloseTo((Math.PI / 2) * (1 - Math.exp(-1)), 9);
  });

  it('is no faster for a long or a tilted move, and comes to a dead stop', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    hero.control.move.set(3, -4, 3);
    expect(hero.controller.requestedSpeed).toBe(10);
    run(sim, 2);
    expect(hero.controller.velocity.length()).toBeCloseTo(10, 6);
    hero.control.move.set(0, 0, 0);
    run(sim, 1.5);
    expect(hero.controller.velocity.length()).toBe(0);
  });

  it('strafes when it is told what to face', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn();
    hero.control.move.set(1, 0, 0);
    hero.control.face = { x: 0, y: 5, z: -2 };
    run(sim, 1);
    expect(facing(hero).z).toBeCloseTo(-1, 6);
    expect(hero.transform.position.x).toBeGreaterThan(9);
  });

  it('accelerates in the air up to its limit, keeps faster momentum, and feels drag', async () => {
    const sim = await simulate();
    const [hero, thrown, feather] = [{ airMaxSpeed: 4 }, { airMaxSpeed: 4 }, { airDrag: 2 }].map(
      (controller, at) => sim.spawn({ position: vector(0, 0, 5 * at), controller }),
    );
    hero.control.move.x = thrown.control.move.x = 1;
    thrown.controller.velocity.x = feather.controller.velocity.x = 20;
    run(sim, 0.05);
    expect(hero.controller.velocity.x).toBeCloseTo(2.5, 9);
    run(sim, 0.95);
    expect(hero.controller.velocity.x).toBeCloseTo(4, 9);
    expect(hero.transform.position.y).toBeCloseTo(-15, 9);
    expect(thrown.controller.velocity.x).toBeCloseTo(20, 9);
    expect(feather.controller.velocity.x).toBeCloseTo(20 * Math.exp(-2), 9);
  });

  it.each([true, false])('accelerates into steep ground only with the guard off (%s)', async (guard) => {
    const sim = await arena('boxes', [{ size: [60, 1, 60], at: [0, 0, 1], turn: [-1.1, 0, 0] }]);
    const hero = sim.spawn({ controller: { preventAirAccelerationAgainstUngroundedHits: guard } });
    run(sim, 0.4);
    hero.control.move.z = 1;
    const before = hero.controller.velocity.z;
    let gain;
    sim.addSystem('beforePhysics', () => (gain = hero.controller.velocity.z - before));
    sim.step();
    expect(gain).toBeCloseTo(guard ? 0 : 50 / 60, 6);
  });
});

describe('root motion', () => {
  async function animate(fill, controller = {}) {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn({ controller });
    const stop = sim.addSystem('rootMotion', (dt) => fill(hero.controller.rootMotion, dt));
    return { sim, hero, stop };
  }

  it('moves in the frame that the tick began with, so that a square closes', async () => {
    const { sim, hero } = await animate((request) => request.set(vector(0, 0, 0.1), Math.PI / 2));
    const corners = trace(sim, hero, 4 / 60).map(({ position }) => position);
    [vector(0, 0, 0.1), vector(0.1, 0, 0.1), vector(0.1, 0, 0), vector()].forEach((corner, at) =>
      expect(corners[at].distanceTo(corner)).toBeLessThan(1e-9),
    );
  });

  it('shares the velocity with input by its weight, and the turn by its steering', async () => {
    const { sim, hero } = await animate((request, dt) =>
      Object.assign(request.set(vector(0, 0, 2 * dt)), { weight: 0.25, steering: 0 }),
    );
    hero.control.move.set(0.4, 0, 0);
    run(sim, 2);
    expect(hero.controller.velocity.distanceTo(vector(3, 0, 0.5))).toBeLessThan(1e-6);
    expect(yaw(hero)).toBe(0);
  });

  it('is smoothed on request, and ignored once it is switched off', async () => {
    const { sim, hero } = await animate((request, dt) => request.set(vector(0, 0, 2 * dt)), {
      rootMotionSharpness: 1,
    });
    run(sim, 1);
    expect(hero.controller.velocity.z).toBeCloseTo(2 * (1 - Math.exp(-1)), 9);
    hero.controller.settings.rootMotion = false;
    run(sim, 2);
    expect(hero.controller.velocity.z).toBe(0);
  });

  it('gives a jump its momentum, and then leaves the air to input', async () => {
    let speed = 4;
    const { sim, hero } = await animate((request, dt) => request.set(vector(0, 0, speed * dt)));
    hero.control.jump = true;
    sim.step();
    speed = 0;
    run(sim, 0.5 - 1 / 60);
    expect(hero.transform.position.z).toBeCloseTo(2, 9);
  });

  it('lifts the character exactly, even from a jump, and gravity takes over after', async () => {
    let heightWeight = 1;
    const { sim, hero } = await animate((request, dt) =>
      Object.assign(request.set(vector(0, 2 * dt, dt)), { heightWeight }),
    );
    run(sim, 1);
    expect(hero.transform.position.distanceTo(vector(0, 2, 1))).toBeLessThan(1e-9);
    heightWeight = 0;
    hero.controller.jump();
    run(sim, 0.1);
    const from = hero.transform.position.clone();
    heightWeight = 1;
    run(sim, 1);
    expect(hero.transform.position.distanceTo(from.add(vector(0, 2, 1)))).toBeLessThan(1e-9);
    heightWeight = 0;
    run(sim, 1);
    expect(hero.controller.grounded).toBe(true);
  });

  it('makes gravity yield in proportion', async () => {
    const { sim, hero } = await animate((request) => (request.heightWeight = 0.75));
    hero.controller.teleport(vector(0, 10, 0));
    run(sim, 1);
    expect(hero.transform.position.y).toBeCloseTo(10 - 15 / 4, 9);
  });
});

describe.each(BUILDS_AND_DRIVES)('on %s, by %s', (build, by) => {
  it('is shoved by an impulse over its mass, and lifted by an upward one', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn({ controller: { mass: 50 } });
    drive(sim, hero, by);
    hero.controller.settings.groundedMovementSharpness = 2;
    sim.step();
    hero.controller.addImpulse({ x: 200, y: 0, z: 0 });
    run(sim, 1);
    expect(hero.controller.velocity.x).toBeCloseTo(4 * Math.exp(-2), 6);
    hero.controller.addImpulse({ x: 0, y: 300, z: 0 });
    run(sim, 0.2);
    expect(hero.transform.position.y).toBeCloseTo(36 / 60, 6);
  });

  it('crouches into a crawl space, and stands up only beyond it', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 1, 2], at: [0, 1.8, 2] }]);
    const hero = sim.spawn();
    const { controller, transform, control } = hero;
    controller.settings.crouchSpeedFactor = 1;
    const velocity = drive(sim, hero, by, vector(0, 0, 2));
    run(sim, 1);
    expect(transform.position.z).toBeCloseTo(0.7, 4);
    control.crouch = true;
    run(sim, 0.5);
    expect(2 * (controller.collider.halfHeight() + controller.collider.radius())).toBeCloseTo(1.2, 5);
    expect(controller.collider.translation().y).toBeCloseTo(0.6, 5);
    control.crouch = false;
    run(sim, 1.5, () => {
      if (Math.abs(transform.position.z - 3.3) > 0.07)
        expect(controller.crouching).toBe(transform.position.z < 3.3);
    });
    expect(transform.position.z).toBeCloseTo(0.7 + 2 * velocity.z, 4);
    expect(controller.collider.translation().y).toBeCloseTo(0.9, 5);
  });

  it('walks round a small planet', async () => {
    const sim = await simulate();
    if (build === 'mesh') sim.addLevel(new Mesh(new IcosahedronGeometry(5, 12)));
    else sim.physics.createCollider(ColliderDesc.ball(5));
    const hero = sim.spawn({ position: vector(0, 5, 0) });
    const { position } = hero.transform;
    const velocity = drive(sim, hero, by, vector(0, 0, 4));
    let angle = 0;
    sim.addSystem('afterPhysics', () => {
      hero.controller.settings.gravity = position.clone().setLength(-30);
      velocity.set(1, 0, 0).cross(position).setLength(4);
    });
    run(sim, 8.5, () => {
      const centre = position.clone().addScaledVector(hero.controller.up, 0.3);
      expect(hero.controller.grounded).toBe(true);
      expect(centre.length()).toBeCloseTo(5.3, 1);
      expect(vector(0, 1, 0).applyQuaternion(hero.transform.rotation).angleTo(position)).toBeLessThan(0.03);
      angle = Math.atan2(centre.z, centre.y);
    });
    expect(((2 * Math.PI + angle) * 5.3) / (4 * 8.5)).toBeCloseTo(1, 1);
    expect(facing(hero).angleTo(velocity)).toBeLessThan(0.05);
  });
});

describe.each(BUILDS)('on %s', (build) => {
  it('falls to the ceiling when gravity flips, and jumps from there', async () => {
    const sim = await arena(build, [FLOOR, { ...FLOOR, at: [0, 4.5, 0] }]);
    const hero = sim.spawn();
    sim.step();
    hero.controller.settings.gravity.y = 30;
    run(sim, 1);
    expect(hero.transform.position.y).toBeCloseTo(4, 5);
    expect([hero.controller.grounded, hero.controller.up.y]).toEqual([true, -1]);
    hero.control.jump = true;
    run(sim, 1 / 3);
    expect(hero.transform.position.y).toBeCloseTo(4 - 100 / 60, 5);
  });

  it('changes size at run time, stepping aside if it must and waiting if it cannot', async () => {
    const sim = await arena(build, [
      FLOOR,
      { size: [1, 9, 9], at: [0.8, 0, 0] },
      { size: [9, 1, 9], at: [0, 2.5, 0] },
    ]);
    const { controller, transform } = sim.spawn();
    sim.step();
    controller.settings.radius = 0.5;
    sim.step();
    expect([transform.position.x, controller.collider.radius()]).toEqual([expect.closeTo(-0.2, 5), 0.5]);
    controller.settings.height = 2.4;
    sim.step();
    expect(controller.collider.halfHeight()).toBeCloseTo(0.4, 5);
    controller.teleport(vector(-10, 0, 0));
    sim.step();
    expect(controller.collider.halfHeight()).toBeCloseTo(0.7, 5);
  });

  it('reports its ground', async () => {
    const sim = await arena(build, [FLOOR]);
    const { controller } = sim.spawn({ position: vector(1, 0.5, 2) });
    const landings = record(sim, 'landed');
    sim.step();
    expect(controller.ground.collider).toBe(null);
    run(sim, 0.5);
    expect(controller.ground.point.distanceTo(vector(1, 0, 2))).toBeLessThan(1e-6);
    expect(controller.ground.normal.y).toBeCloseTo(1, 9);
    expect(controller.ground.collider).toBe(sim.physics.colliders.getAll()[0]);
    expect(landings.map(({ speed }) => speed)).toEqual([expect.closeTo(Math.sqrt(2 * 30 * 0.5), 1)]);
  });
});

it('runs with Rapier alone', async () => {
  await init();
  const physics = new World(vector(0, -9.81, 0));
  physics.createCollider(ColliderDesc.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  const events = [];
  const controllers = new ControllerWorld(physics, { onEvent: (type) => events.push(type) });
  const hero = controllers.create({ position: vector(0, 1, 0), rotation: new Quaternion() });
  hero.control.move.set(0, 0, 1);
  for (let tick = 0; tick < 60; tick++) controllers.step(1 / 60);
  expect(hero.transform.position.z).toBeGreaterThan(8);
  expect(events).toEqual(['landed']);
  controllers.dispose();
  expect(physics.bodies.len()).toBe(0);
  physics.free();
});
