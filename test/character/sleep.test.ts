import { Ball, ColliderDesc, JointData, Ray, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { describe, expect, it } from 'vitest';
import { addBlocks, arena, BUILDS, record, run, simulate, vector } from '../support/arena.js';
import { randomRoom, seededRandom } from '../support/random-room.js';

const EVENTS = ['landed', 'leftGround', 'jumped', 'hit', 'crushed', 'sensorEnter', 'sensorExit'] as const;
/** Few colliders are read whole on each tick, and many are searched for in Rapier's tree. */
const WORLDS = [
  ['a small world', 0],
  ['a large world', 8],
] as const;

type Sim = Awaited<ReturnType<typeof simulate>>;

function addFarColliders(sim: Sim, count: number) {
  for (let at = 0; at < count; at++)
    sim.physics.createCollider(ColliderDesc.ball(1).setTranslation(500 + 3 * at, 0, 0));
}

/** Logs every event and every transform. With `sleepless`, every tick solves everyone in full. */
function logOf(sim: Sim, sleepless: boolean) {
  const log: string[] = [];
  const { entities } = sim.world.with('controller', 'transform');
  for (const type of EVENTS) {
    sim.on(type, ({ entity, ...details }) => {
      const plain = JSON.stringify(details, (name, value) => (name === 'collider' ? value.handle : value));
      log.push(`${sim.tick} ${type} ${entities.indexOf(entity as never)} ${plain}`);
    });
  }
  sim.addSystem('afterPhysics', () => {
    for (const { controller, transform } of entities) {
      log.push(
        `${sim.tick} ${[...transform.position, ...transform.rotation, ...controller.velocity]} ${controller.grounded}`,
      );
      if (sleepless) controller.state.sleeping = false;
    }
  });
  return log;
}

async function stage(farColliders: number, sleepless: boolean) {
  const sim = await simulate();
  const { physics } = sim;
  const platform = physics.createRigidBody(
    RigidBodyDesc.kinematicPositionBased().setTranslation(0, -0.5, 20),
  );
  physics.createCollider(ColliderDesc.cuboid(3, 0.5, 3), platform);
  const floor = physics.createCollider(ColliderDesc.cuboid(9, 0.5, 9).setTranslation(0, -0.5, 0));
  const post = physics.createCollider(ColliderDesc.cuboid(0.2, 1, 0.2).setTranslation(5, 1, 0));
  const hidden = physics.createCollider(ColliderDesc.ball(0.5).setTranslation(0.7, 1, 0).setEnabled(false));
  const ghost = physics.createCollider(
    ColliderDesc.ball(0.5).setTranslation(0, 1, 0.7).setCollisionGroups(0),
  );
  const zone = physics.createCollider(ColliderDesc.ball(1).setTranslation(0, 1, -5).setSensor(true));
  const ram = physics.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setTranslation(-2, 1, 0));
  physics.createCollider(ColliderDesc.cuboid(0.2, 0.5, 0.5), ram);
  const crate = physics.createRigidBody(
    RigidBodyDesc.dynamic().setTranslation(0, 0.2, -0.6).setSleeping(true),
  );
  physics.createCollider(ColliderDesc.cuboid(0.2, 0.2, 0.2).setMass(60), crate);
  addFarColliders(sim, farColliders);
  const [hero, rider, other, fussy] = [vector(), vector(0, 0, 20), vector(1.5, 0, 1.5), vector(-5, 0, 5)].map(
    (position) => sim.spawn({ position }),
  );
  const solid = { now: true };
  fussy.controller.settings.filter = () => solid.now;
  return {
    sim,
    physics,
    platform,
    floor,
    post,
    hidden,
    ghost,
    zone,
    ram,
    crate,
    hero,
    rider,
    other,
    solid,
    log: logOf(sim, sleepless),
  };
}

const DISTURBANCES: Record<string, (scene: Awaited<ReturnType<typeof stage>>) => unknown> = {
  input: ({ hero }) => hero.control.move.set(0.1, 0, 0),
  facing: ({ hero }) => (hero.control.face = vector(1, 0, 0)),
  'root motion': ({ sim, hero }) =>
    sim.addSystem('rootMotion', () => hero.controller.rootMotion.set(vector(0.01, 0, 0))),
  'a jump': ({ hero }) => (hero.control.jump = true),
  'an impulse': ({ hero }) => hero.controller.addImpulse(vector(100, 0, 0)),
  'a write to velocity': ({ sim, hero }) =>
    sim.addSystem('beforePhysics', () => hero.controller.velocity.setX(1)),
  'a write to position': ({ hero }) => hero.transform.position.setY(1),
  'a write to rotation': ({ hero }) => hero.transform.rotation.set(0, 1, 0, 0),
  'a wider capsule': ({ hero }) => (hero.controller.settings.radius = 0.6),
  'its own groups': ({ hero }) => (hero.controller.settings.collisionGroups = 0),
  'gravity changed in place': ({ hero }) => hero.controller.settings.gravity.setY(30),
  'a mode': ({ hero }) => (hero.controller.mode = ({ velocity }) => void velocity.setX(1)),
  'a filter that changes its mind': ({ solid }) => (solid.now = false),
  'a character put on top of it': ({ other }) => other.controller.teleport(vector(0.2, 0, 0)),
  'a thrown body': ({ crate }) => crate.setLinvel(vector(0, 0, 9), true),
  'a kinematic body': ({ ram }) => ram.setLinvel(vector(6, 0, 0), true),
  'a new collider': ({ physics }) => physics.createCollider(ColliderDesc.ball(0.3).setTranslation(0.5, 1, 0)),
  'a new sensor': ({ physics }) => physics.createCollider(ColliderDesc.ball(1).setSensor(true)),
  'a moved collider': ({ post }) => post.setTranslation(vector(0.4, 1, 0)),
  'a moved sensor': ({ zone }) => zone.setTranslation(vector()),
  'a resized collider': ({ post }) => post.setHalfExtents(vector(4.8, 1, 0.2)),
  'a resized sensor': ({ zone }) => zone.setRadius(5),
  'a new shape': ({ zone }) => zone.setShape(new Ball(5)),
  'an enabled collider': ({ hidden }) => hidden.setEnabled(true),
  "a collider's groups": ({ ghost }) => ghost.setCollisionGroups(0xffffffff),
  'its ground removed': ({ physics, floor }) => physics.removeCollider(floor, false),
  'its ground disabled': ({ floor }) => floor.setEnabled(false),
  'its ground made a sensor': ({ floor }) => floor.setSensor(true),
  'its fixed ground moved': ({ floor }) => floor.setTranslation(vector(0.1, -0.5, 0)),
  "its ground's body disabled": ({ platform }) => platform.setEnabled(false),
  'its ground starting to move': ({ platform }) =>
    platform.setNextKinematicTranslation(vector(0.1, -0.5, 20)),
};

describe.each(WORLDS)('a sleeping character in %s', (_, farColliders) => {
  it.each(Object.keys(DISTURBANCES))('answers %s just as one that never slept', async (name) => {
    const logs = [];
    for (const sleepless of [false, true]) {
      const scene = await stage(farColliders, sleepless);
      run(scene.sim, 0.85);
      expect(scene.sim.world.entities.map(({ controller }) => controller!.sleeping)).toEqual(
        Array(4).fill(!sleepless),
      );
      const before = scene.log.splice(0).slice(-4);
      DISTURBANCES[name](scene);
      run(scene.sim, 0.35);
      const withoutTick = (line: string) => line.replace(/^\d+/, '');
      expect(new Set([...before, ...scene.log].map(withoutTick)).size).toBeGreaterThan(4);
      logs.push(scene.log);
    }
    expect(logs[0]).toEqual(logs[1]);
  });

  it("takes its body along when it wakes, for Rapier's rays and joints", async () => {
    const { sim, physics, other } = await stage(farColliders, false);
    const { body, collider } = other.controller;
    other.control.face = vector(1, 0, 0.3);
    run(sim, 2);
    expect([other.controller.sleeping, body.isSleeping()]).toEqual([true, true]);
    other.control.move.set(0, 0, 0.5);
    run(sim, 1);
    const above = other.transform.position.clone().setY(5);
    expect(physics.castRay(new Ray(above, vector(0, -1, 0)), 9, true)?.collider).toBe(collider);
    expect(body.linvel().z).toBeCloseTo(5, 2);
  });

  it('lets what hangs from it swing on', async () => {
    const { sim, physics, other } = await stage(farColliders, false);
    const bob = physics.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(4.5, 9, 1.5).setAdditionalMass(1),
    );
    physics.createImpulseJoint(
      JointData.rope(3, vector(0, 9, 0), vector()),
      other.controller.body,
      bob,
      true,
    );
    run(sim, 0.8);
    expect(other.controller.sleeping).toBe(true);
    expect(bob.translation().y).toBeLessThan(7);
  });
});

it.each([0, 120])(
  'places a character on a platform moved there in the same tick, with %i more colliders',
  async (farColliders) => {
    const { sim, platform, hero } = await stage(farColliders, false);
    const landings = record(sim, 'landed');
    run(sim, 0.1);
    platform.setTranslation(vector(0, 9.5, 0), true);
    hero.controller.teleport(vector(2, 9.4, 0));
    sim.step();
    expect(hero.transform.position.distanceTo(vector(2, 10, 0))).toBeLessThan(1e-3);
    expect([hero.controller.grounded, landings.length]).toEqual([true, 0]);
  },
);

describe.each(BUILDS)('sleep among %s', (build) => {
  it('comes under an idle that asks for no root motion, with a direction to face, and goes with a crouch', async () => {
    const sim = await arena(build, [{ size: [20, 1, 20], at: [0, -0.5, 0], turn: [0.4, 0.3, 0] }]);
    const { controller, control } = sim.spawn({ position: vector(0, 1, 0) });
    sim.addSystem('rootMotion', () => controller.rootMotion.set(vector()));
    control.face = vector(1, 0, 0);
    run(sim, 2);
    expect(controller.sleeping).toBe(true);
    control.crouch = true;
    sim.step();
    expect([controller.sleeping, controller.crouching]).toEqual([false, true]);
  });

  it('changes nothing for a crowd that stops and starts, however its neighbours are found', async () => {
    const logs = [];
    for (const [sleepless, farColliders] of [
      [false, 0],
      [true, 0],
      [false, 120],
    ] as const) {
      const random = seededRandom(7);
      const sim = await simulate();
      addBlocks(sim, build, randomRoom(random));
      const crowd = Array.from({ length: 20 }, () =>
        sim.spawn({ position: vector(random(-4, 4), 3, random(-4, 4)) }),
      );
      addFarColliders(sim, farColliders);
      logs.push(logOf(sim, sleepless));
      let slept = 0;
      run(sim, 6, () => {
        for (const { control, controller } of crowd) {
          if (controller.sleeping) slept++;
          if (random() < 1 / 100) control.move.set(random(-0.5, 0.5), 0, random(-0.5, 0.5));
          if (random() < 1 / 20) control.move.set(0, 0, 0);
          if (random() < 1 / 600) controller.teleport(vector(random(-4, 4), 2, random(-4, 4)));
          control.jump = random() < 1 / 400;
        }
      });
      if (!sleepless) expect(slept).toBeGreaterThan(1000);
    }
    expect(logs[1]).toEqual(logs[0]);
    expect(logs[2]).toEqual(logs[0]);
  });
});
