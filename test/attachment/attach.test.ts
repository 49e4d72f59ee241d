import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { lookAt, naturalMotion, placeFeet } from 'surefoot';
import { attach } from 'surefoot/traversal';
import {
  AnimationClip,
  Group,
  Object3D,
  PerspectiveCamera,
  Quaternion,
  Scene,
  VectorKeyframeTrack,
} from 'three';
import { describe, expect, it } from 'vitest';
import { addMover, record, run, vector } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';
import { addProp, drawn, expectPrediction, expectReplay, yard } from './set-up.js';

const character = await sharedMannequin();
const SEAT = { position: vector(0.1, 0.3, -0.2) };

async function pair(blocks = []) {
  const sim = await yard(blocks);
  // The rider is the older, so that the order of entities is no help.
  const rider = sim.spawn({ character, position: vector(1, 0, 0) });
  return { sim, rider, mount: sim.spawn({ character }) };
}

describe('a seat', () => {
  it('holds a character in a seated pose, which neither input nor foot placement changes', async () => {
    const sim = await yard();
    const chair = new Object3D().translateX(2).rotateY(Math.PI / 2);
    chair.scale.setScalar(0.01);
    const [hero, plain] = [0, 1].map(() => sim.spawn({ character }));
    placeFeet(sim, hero);
    naturalMotion(sim, hero);
    const jumps = record(sim, 'jumped');
    for (const one of [hero, plain]) attach(sim, one, chair, { seat: vector(0, 0.45, 0) });
    hero.control.move.set(0, 0, 1);
    for (let frame = 0; frame < 60; frame++) {
      hero.control.jump = hero.control.crouch = true;
      sim.update(1 / 60);
    }
    expect(jumps).toEqual([]);
    expect(
      hero.animator.playing.filter(({ influence }) => influence > 0).map(({ clip }) => clip.name),
    ).toEqual(['Sit']);
    expect(drawn(hero, 'Hips').distanceTo(vector(2, 0.57, 0))).toBeLessThan(0.03);
    expect(drawn(hero, 'LeftFoot').x).toBeGreaterThan(2.3);
    for (const joint of ['LeftFoot', 'RightLowerLeg', 'Head'])
      expect(drawn(hero, joint).distanceTo(drawn(plain, joint))).toBeLessThan(0.002);
  });

  it.each([24, 144])(
    'keeps a rider on a tilting prop, and on an object that a frame moves, at %i fps',
    async (rate) => {
      const sim = await yard();
      const { body } = addMover(sim, 'boxes', [2, 0.2, 2], (time) => ({
        at: [4 * time, 3, 0],
        turn: [time, 2 * time, 0],
      }));
      const [cart, swing] = [sim.follow(new Object3D(), body).object3d, new Object3D()];
      const riders = [cart, swing].map(
        (parent) => attach(sim, sim.spawn({ character }), parent, SEAT) && sim.world.entities.at(-1),
      );
      sim.addSystem('frame', (seconds) => void swing.translateZ(5 * seconds).rotateX(seconds));
      for (let frame = 0; frame < rate / 2; frame++) {
        sim.update(1 / rate);
        [cart, swing].forEach((parent, index) => {
          expect(
            riders[index].object3d.position.distanceTo(parent.localToWorld(SEAT.position.clone())),
          ).toBeLessThan(1e-5);
          expect(riders[index].object3d.quaternion.angleTo(parent.quaternion)).toBeLessThan(1e-3);
        });
      }
    },
  );

  it.each([false, true])(
    'keeps a chain of riders on joints as IK draws them (in a distant crowd: %s)',
    async (isCrowd) => {
      const sim = await yard();
      const [top, middle, mount] = [0, 1, 2].map(() => sim.spawn({ character, instanced: isCrowd }));
      if (isCrowd) sim.levelOfDetail = { camera: new PerspectiveCamera().translateZ(300) };
      lookAt(sim, mount, vector(9, 3, 0));
      attach(sim, top, middle, { joint: 'Chest', position: vector() });
      attach(sim, middle, mount, { joint: 'head', position: vector() });
      mount.control.move.set(1, 0, 1);
      for (let frame = 0; frame < 60; frame++) {
        sim.update(1 / 85);
        expect(middle.object3d.position.distanceTo(drawn(mount, 'Head'))).toBeLessThan(1e-4);
        expect(top.object3d.position.distanceTo(drawn(middle, 'Chest'))).toBeLessThan(1e-4);
      }
    },
  );

  it('follows a joint and an animated object with nothing drawn', async () => {
    const { sim, rider, mount } = await pair();
    const lift = new Group().add(Object.assign(new Object3D(), { name: 'Car' })).translateX(5);
    const rise = new AnimationClip('Rise', 1, [
      new VectorKeyframeTrack('Car.position', [0, 1], [0, 0, 0, 0, 4, 0]),
    ]);
    sim.animate(lift, [rise]).animator.play('Rise', { fade: 0 });
    const passenger = sim.spawn();
    attach(sim, passenger, lift, { joint: 'Car' });
    attach(sim, rider, mount, { joint: 'Head', position: vector() });
    mount.control.move.set(1, 0, 0);
    run(sim, 0.5);
    expect(passenger.transform.position.distanceTo(vector(5, 2, 0))).toBeLessThan(1e-5);
    const place = rider.transform.position.clone();
    sim.present(1);
    expect(place.distanceTo(drawn(mount, 'Head'))).toBeLessThan(1e-5);
  });
});

describe('a mount', () => {
  it("goes by its rider's control exactly as by its own, and unhindered", async () => {
    const { sim, rider, mount } = await pair();
    const free = sim.spawn({ character, position: vector(0, 0, 20) });
    for (const one of [mount, free]) naturalMotion(sim, one);
    attach(sim, rider, mount);
    for (const one of [rider, free]) one.control.move.set(1, 0, 0);
    run(sim, 1);
    for (const one of [rider, free]) one.control.jump = true;
    run(sim, 0.3);
    expect(free.transform.position.y).toBeGreaterThan(0.5);
    expect(
      mount.transform.position.distanceTo(
        free.transform.position.clone().setZ(free.transform.position.z - 20),
      ),
    ).toBeLessThan(1e-6);
    expect(mount.control.move.length()).toBe(0);
  });

  it('pays no heed to a passenger', async () => {
    const { sim, rider, mount } = await pair();
    attach(sim, rider, mount, { steer: false });
    rider.control.move.set(1, 0, 0);
    run(sim, 0.3);
    expect(mount.transform.position.length()).toBeLessThan(1e-3);
  });

  it('takes its rider through a teleport, and gives it no speed', async () => {
    const { sim, rider, mount } = await pair();
    const seat = attach(sim, rider, mount);
    sim.step();
    mount.controller.teleport(vector(50, 0, 0));
    sim.step();
    seat.remove();
    expect(Math.abs(rider.transform.position.x - 50)).toBeLessThan(1);
    expect(rider.controller.velocity.length()).toBeLessThan(0.01);
  });
});

describe('leaving', () => {
  it('steps off on the side that has no wall, with the speed of the mount', async () => {
    const { sim, rider, mount } = await pair([{ size: [0.1, 6, 60], at: [0.5, 3, 0] }]);
    const seat = attach(sim, rider, mount, { position: vector(0, 0.6, 0) });
    rider.control.move.set(0, 0, 1);
    run(sim, 1.5);
    const speed = mount.controller.velocity.z;
    seat.remove();
    const from = rider.transform.position.clone();
    run(sim, 0.1);
    expect(from.x).toBeLessThan(-0.55);
    expect(speed).toBeGreaterThan(3);
    expect((rider.transform.position.z - from.z) / 0.1).toBeCloseTo(speed, 0);
    run(sim, 1);
    expect([rider.controller.grounded, rider.animator.isPlaying('Ride')]).toEqual([true, false]);
  });

  it('stands up on a moving cart, and stays on it', async () => {
    const sim = await yard();
    const { body } = addMover(sim, 'boxes', [2, 0.2, 2], (time) => ({ at: [8 * time, 0.5, 0] }));
    const hero = sim.spawn({ character });
    const seat = attach(sim, hero, body, { position: vector(0, 0.1, 0) });
    run(sim, 0.5);
    seat.remove();
    run(sim, 0.5);
    expect(hero.transform.position.distanceTo(vector(8, 0.6, 0))).toBeLessThan(0.02);
  });

  it('stands up in front of a solid chair', async () => {
    const sim = await yard([
      { size: [0.5, 0.45, 0.5], at: [0, 0.225, 0] },
      { size: [0.5, 1, 0.1], at: [0, 0.5, -0.3] },
    ]);
    const hero = sim.spawn({ character });
    attach(sim, hero, new Object3D()).remove();
    run(sim, 0.3);
    expect(hero.transform.position.distanceTo(vector(0, 0, 0.6))).toBeLessThan(0.15);
  });

  it('keeps the speed of an object that is moved once a frame', async () => {
    const sim = await yard();
    const [hero, car] = [sim.spawn(), new Object3D().translateY(5)];
    const seat = attach(sim, hero, car);
    for (let frame = 0; frame < 15; frame++) {
      car.position.x += 6 / 30;
      sim.update(1 / 30);
    }
    seat.remove();
    expect(hero.controller.velocity.x).toBeCloseTo(6, 5);
  });

  it.each([
    ['teleported', ({ rider }) => rider.controller.teleport(vector(5, 0, 0))],
    ['lostParent', ({ sim, mount }) => sim.world.remove(mount)],
    ['lostParent', ({ sim, mount }) => sim.ragdoll(mount)],
    ['fell', ({ sim, rider }) => sim.ragdoll(rider)],
    ['removed', ({ sim, rider }) => sim.world.removeComponent(rider, 'attachment')],
  ])('ends as %s, and comes down to the ground', async (reason, cause) => {
    const game = await pair();
    const { sim, rider, mount } = game;
    const ends = record(sim, 'detached');
    attach(sim, rider, mount);
    run(sim, 0.3);
    cause(game);
    await expectReplay(sim, 3);
    ends.length = 0;
    run(sim, 2);
    expect(ends.map((event) => [event.reason, event.parent === mount])).toEqual([[reason, true]]);
    expect(rider.transform.position.y).toBeLessThan(0.3);
    expect(rider.controller.mover).toBe(reason === 'fell' ? 'ragdoll' : 'default');
  });

  it('lets go of a body or an object that is removed', async () => {
    const sim = await yard();
    const body = sim.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(0, 2, 0));
    const chair = new Object3D().translateX(3);
    new Scene().add(chair);
    const riders = [sim.spawn({ character }), sim.spawn({ character })];
    attach(sim, riders[0], body);
    attach(sim, riders[1], chair);
    sim.physics.removeRigidBody(body);
    chair.removeFromParent();
    sim.update(0.001);
    run(sim, 1);
    expect(riders.map(({ controller }) => controller.grounded)).toEqual([true, true]);
  });
});

describe('saving a rider', () => {
  it('replays and predicts a steered mount exactly, through a change of model', async () => {
    const { sim, rider, mount } = await pair();
    const seat = attach(sim, rider, mount);
    rider.control.move.set(1, 0, 0.3);
    run(sim, 0.2);
    for (const one of [rider, mount]) sim.setCharacter(one, character);
    await expectReplay(sim, 20);
    expectPrediction(sim, [mount, rider], 20);
    const seated = sim.snapshotCharacter(rider);
    seat.remove();
    expectPrediction(sim, [mount, rider], 5);
    sim.restoreCharacter(rider, seated);
    expect([rider.attachment === seat, rider.controller.enabled]).toEqual([true, false]);
  });

  it('brings each kind of seat back from a saved game', async () => {
    const setUp = async () => {
      const { sim, rider, mount } = await pair();
      const chair = Object.assign(new Object3D(), { name: 'Chair' }).translateX(-4);
      rider.object3d.parent.add(chair);
      const body = sim.physics.createRigidBody(RigidBodyDesc.fixed().setTranslation(8, 0, 0));
      const parents = [mount, chair, body, addProp(sim, [4, 0.2, 0], ColliderDesc.cuboid(1, 0.2, 1))];
      return { sim, parents, riders: [rider, sim.spawn(), sim.spawn(), sim.spawn()] };
    };
    const [before, after] = [await setUp(), await setUp()];
    before.sim.step();
    before.riders.forEach((rider, index) => attach(before.sim, rider, before.parents[index]));
    run(before.sim, 0.4);
    after.sim.load(JSON.stringify(before.sim.save()));
    after.sim.step();
    after.riders.forEach((rider, index) => {
      expect(after.parents.indexOf(rider.attachment.parent)).toBe(index);
      expect(rider.transform.position.distanceTo(before.riders[index].transform.position)).toBeLessThan(0.05);
    });
  });
});

it('refuses bad input by name, and changes nothing', async () => {
  const { sim, rider, mount } = await pair();
  const seat = attach(sim, rider, mount);
  expect(() => attach(sim, mount, rider)).toThrow('ride itself');
  expect(() => attach(sim, rider, mount, { joint: 'Hed' })).toThrow('Did you mean "Head"');
  expect(() => attach(sim, rider, mount, { clip: 'Sitt' })).toThrow('Did you mean "Sit"');
  expect(() => attach(sim, rider, mount, { position: vector(NaN) })).toThrow('"position"');
  expect(() => attach(sim, rider, mount, { rotation: new Quaternion(0, 0, 0, 0) })).toThrow('"rotation"');
  expect(() => attach(sim, rider, undefined)).toThrow('Give an Object3D, a Rapier body or an entity');
  expect(rider.attachment).toBe(seat);
});
