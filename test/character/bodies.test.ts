import { ColliderDesc, JointData, Ray, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { describe, expect, it } from 'vitest';
import {
  addBlocks,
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
  type Triple,
} from '../support/arena.js';

function addBody(sim, shape: ColliderDesc, mass: number, at: Triple, velocity: Triple = [0, 0, 0]) {
  const body = sim.physics.createRigidBody(
    RigidBodyDesc.dynamic()
      .setTranslation(...at)
      .setLinvel(...velocity),
  );
  sim.physics.createCollider(shape.setMass(mass), body);
  return body;
}

const crate = (half = 0.5) => ColliderDesc.cuboid(half, half, half);

describe.each(BUILDS_AND_DRIVES)('dynamic bodies on %s, by %s', (build, by) => {
  it('pushes 5 kg along at its own pace', async () => {
    const sim = await arena(build, [FLOOR]);
    const body = addBody(sim, crate(), 5, [0, 0.5, 1.5]);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 2));
    run(sim, 3, () => expect(body.linvel().z).toBeLessThan(2.2));
    expect(hero.transform.position.z).toBeGreaterThan(5.5);
    expect(body.translation().z - hero.transform.position.z).toBeCloseTo(0.8, 1);
  });

  it('cannot move 500 kg, even at a run', async () => {
    const sim = await arena(build, [FLOOR]);
    const body = addBody(sim, crate(), 500, [0, 0.5, 1.5]);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 9));
    run(sim, 3);
    expect(body.translation().z).toBeCloseTo(1.5, 2);
    expect(hero.transform.position.z).toBeCloseTo(0.7, 2);
  });

  it('kicks a ball and steps onto a pallet', async () => {
    const sim = await arena(build, [FLOOR]);
    const ball = addBody(sim, ColliderDesc.ball(0.12), 0.4, [0.1, 0.12, 1]);
    const pallet = addBody(sim, ColliderDesc.cuboid(0.6, 0.1, 0.6), 25, [0, 0.1, 4]);
    const hero = sim.spawn();
    drive(sim, hero, by, vector(0, 0, 2));
    run(sim, 2);
    expect(
      vector()
        .copy(ball.translation())
        .distanceTo(vector(0.1, 0.12, 1)),
    ).toBeGreaterThan(1);
    expect(hero.controller.ground.collider?.parent()).toBe(pallet);
  });

  it('is knocked back by a heavy ball, by their shared momentum', async () => {
    const sim = await arena(build, [FLOOR]);
    const ball = addBody(sim, ColliderDesc.ball(0.4), 70, [0, 1, 2], [0, 0, -10]);
    ball.setGravityScale(0, true);
    const hero = sim.spawn({ controller: { groundedMovementSharpness: 15 } });
    drive(sim, hero, by);
    hero.controller.settings.groundedMovementSharpness = 15;
    const hits = record(sim, 'hit');
    let fastest = 0;
    run(sim, 2, () => {
      fastest = Math.max(fastest, -hero.controller.velocity.z);
      expect(ball.translation().z - hero.transform.position.z).toBeGreaterThan(0.66);
    });
    expect(fastest).toBeGreaterThan(4);
    expect(fastest).toBeLessThan(5.01);
    expect(hero.transform.position.z).toBeLessThan(-0.4);
    expect(hits[0].speed).toBeCloseTo(10, 1);
  });

  it('is blocked by another character, whom it does not shove', async () => {
    const sim = await arena(build, [FLOOR]);
    const [hero, guard] = [sim.spawn(), sim.spawn({ position: vector(0, 0, 2) })];
    drive(sim, hero, by, vector(0, 0, 9));
    run(sim, 1);
    expect(hero.transform.position.z).toBeCloseTo(1.4, 4);
    expect(guard.transform.position.distanceTo(vector(0, 0, 2))).toBeLessThan(1e-6);
  });

  it('never overlaps in a crowd that runs to one point', async () => {
    const sim = await arena(build, [FLOOR]);
    const crowd = Array.from({ length: 12 }, (_, at) =>
      sim.spawn({ position: vector(5 * Math.sin(at), 0, 5 * Math.cos(at)) }),
    );
    const velocities = crowd.map((entity) => drive(sim, entity, by));
    const places = crowd.map(({ transform }) => transform.position);
    run(sim, 2, () => {
      places.forEach((place, at) => velocities[at].copy(place).setLength(-20));
      const gaps = places.flatMap((place, at) => places.slice(0, at).map((other) => other.distanceTo(place)));
      expect(Math.min(...gaps)).toBeGreaterThan(0.599);
      expect(Math.max(...places.map(({ y }) => Math.abs(y)))).toBeLessThan(1e-4);
    });
  });
});

describe.each(BUILDS)('dynamic bodies on %s', (build) => {
  it.each([5, 20, 45])('stops a small ball at %d m/s, and hardly feels it', async (speed) => {
    const sim = await arena(build, [FLOOR]);
    const ball = addBody(sim, ColliderDesc.ball(0.1), 0.2, [0, 1.2, 1.3], [0, 0, -speed]);
    const hero = sim.spawn();
    run(sim, 1);
    expect(ball.translation().z).toBeGreaterThan(0.25);
    expect(hero.transform.position.length()).toBeLessThan(0.02);
  });

  it('holds back a boulder that pins it to a wall', async () => {
    const sim = await arena(build, [FLOOR, { size: [10, 4, 0.05], at: [0, 2, -0.525] }]);
    const boulder = addBody(sim, crate(1), 2000, [0, 1, 2], [0, 0, -6]);
    const hero = sim.spawn();
    run(sim, 1, () => expect(hero.transform.position.z).toBeGreaterThan(-0.201));
    expect(boulder.translation().z - hero.transform.position.z).toBeGreaterThan(1.28);
  });

  it.each([0.2, 5, 500])('stands quietly on a crate of %d kg', async (mass) => {
    const sim = await arena(build, [FLOOR]);
    addBody(sim, crate(), mass, [0, 0.5, 0]);
    const hero = sim.spawn({ position: vector(0.2, 1.5, 0.1) });
    run(sim, 1);
    for (const { position, grounded } of trace(sim, hero, 4)) {
      expect(position.distanceTo(vector(0.2, 1, 0.1))).toBeLessThan(0.02);
      expect(grounded).toBe(true);
    }
  });

  it('pushes a crate with the default feel, and lets a falling one bounce off its head', async () => {
    const sim = await arena(build, [FLOOR]);
    const pushed = addBody(sim, crate(), 5, [0, 0.5, 1.5]);
    const hero = sim.spawn();
    hero.control.move.z = 0.2;
    run(sim, 3);
    expect(pushed.translation().z).toBeGreaterThan(5.5);
    hero.control.move.z = 0;
    const dropped = addBody(sim, crate(0.3), 20, [0, 5, hero.transform.position.z]);
    run(sim, 1, () => expect(dropped.translation().y).toBeGreaterThan(1.9));
    expect(hero.transform.position.y).toBeCloseTo(0, 4);
  });

  it.each([0, 1])('follows a slower character evenly, whichever was spawned first (%d)', async (order) => {
    const sim = await arena(build, [FLOOR]);
    const pair = [order, 1 - order].map((z) => sim.spawn({ position: vector(0, 0, z) }));
    const [chaser, leader] = [pair[order], pair[1 - order]];
    const hits = record(sim, 'hit');
    chaser.control.move.z = 0.4;
    leader.control.move.z = 0.3;
    run(sim, 1.5);
    for (const { moved } of trace(sim, chaser, 1)) expect(moved.z * 60).toBeCloseTo(3, 4);
    expect(hits).toHaveLength(1);
  });

  it('parts characters that are spawned in one place', async () => {
    const sim = await arena(build, [FLOOR]);
    const places = Array.from({ length: 8 }, () => sim.spawn().transform.position);
    run(sim, 1);
    const gaps = places.flatMap((place, at) => places.slice(0, at).map((other) => other.distanceTo(place)));
    expect(Math.min(...gaps)).toBeGreaterThan(0.599);
    expect(Math.max(...places.map(({ y }) => Math.abs(y)))).toBeLessThan(1e-4);
  });
});

describe('weight', () => {
  it.each([40, 70])('of %d kg sinks a sprung platform as Hooke says', async (mass) => {
    const sim = await simulate();
    const deck = addBody(sim, ColliderDesc.cuboid(1, 0.1, 1), 20, [0, -0.1, 0]);
    deck.lockRotations(true, true);
    deck.setGravityScale(0, true);
    const stiffness = 2000;
    const hook = sim.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(0, 4.9, 0));
    sim.physics.createImpulseJoint(JointData.spring(5, stiffness, 300, vector(), vector()), hook, deck, true);
    const hero = sim.spawn({ controller: { mass } });
    expect(trace(sim, hero, 6).every(({ grounded }) => grounded)).toBe(true);
    expect(hero.transform.position.y / ((-mass * 9.81) / stiffness)).toBeCloseTo(1, 1);
  });

  it('sinks a raft whose owner resets its forces on every tick, and leaves no force behind', async () => {
    const sim = await simulate();
    const raft = addBody(sim, ColliderDesc.cuboid(1, 0.1, 1), 30, [0, -0.1, 0]);
    raft.lockRotations(true, true);
    let buoyancy = 0;
    sim.addSystem('beforePhysics', () => {
      buoyancy = -5000 * (raft.translation().y + 0.1) - 900 * raft.linvel().y;
      raft.resetForces(true);
      raft.addForce(vector(0, buoyancy, 0), true);
    });
    const hero = sim.spawn();
    run(sim, 4, () => expect(raft.userForce().y).toBe(Math.fround(buoyancy)));
    expect(hero.transform.position.y).toBeCloseTo((-100 * 9.81) / 5000, 3);
    sim.world.remove(hero);
    run(sim, 4);
    expect(raft.translation().y + 0.1).toBeCloseTo((-30 * 9.81) / 5000, 3);
  });

  it('tips a seesaw as it walks across', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const plank = addBody(sim, ColliderDesc.cuboid(0.6, 0.05, 3), 20, [0, 0.5, 0]);
    const pivot = sim.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(0, 0.5, 0));
    sim.physics.createImpulseJoint(
      JointData.revolute(vector(), vector(), vector(1, 0, 0)),
      pivot,
      plank,
      true,
    );
    const hero = sim.spawn({ position: vector(0, 0.55, -2) });
    const velocity = drive(sim, hero, 'input');
    run(sim, 1.5);
    expect(plank.rotation().x).toBeLessThan(-0.07);
    velocity.z = 1.5;
    expect(trace(sim, hero, 3).every(({ grounded }) => grounded)).toBe(true);
    expect(plank.rotation().x).toBeGreaterThan(0.07);
  });
});

describe.each(BUILDS_AND_DRIVES)("Rapier's view of a runner on %s, by %s", (build, by) => {
  it('has rays hit it where it is, as it starts, turns and meets a wall at 9 m/s', async () => {
    const sim = await arena(build, [FLOOR]);
    addBlocks(sim, build, [{ size: [20, 0.8, 1], at: [0, 0.4, -2.54] }]);
    const hero = sim.spawn();
    const velocity = drive(sim, hero, by, vector(0, 0, 9));
    const checkRays = () => {
      for (const offset of [-0.32, -0.29, 0, 0.29, 0.32]) {
        const origin = vector(-5, 1.2, offset).add(hero.transform.position);
        const hit = sim.physics.castRay(new Ray(origin, vector(1, 0, 0)), 10, true);
        if (Math.abs(offset) > 0.3) expect(hit).toBe(null);
        else expect(hit?.timeOfImpact).toBeCloseTo(5 - Math.sqrt(0.09 - offset ** 2), 2);
      }
    };
    run(sim, 0.5, checkRays);
    velocity.negate();
    run(sim, 1, checkRays);
    velocity.negate();
    run(sim, 0.2, checkRays);
  });

  it('drags a joined body smoothly', async () => {
    const sim = await arena(build, [FLOOR]);
    const hero = sim.spawn();
    const lantern = addBody(sim, ColliderDesc.ball(0.1), 1, [0, 1, -1]);
    sim.physics.createImpulseJoint(
      JointData.spherical(vector(0, 1, -1), vector()),
      hero.controller.body,
      lantern,
      true,
    );
    drive(sim, hero, by, vector(0, 0, 9));
    run(sim, 0.3);
    run(sim, 1, () => {
      expect(lantern.linvel().z).toBeCloseTo(9, 1);
      expect(hero.transform.position.z - lantern.translation().z).toBeCloseTo(1, 2);
    });
  });
});
