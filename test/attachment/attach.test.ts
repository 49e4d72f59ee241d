import { lookAt, naturalMotion, placeFeet } from 'surefoot';
import { attach } from 'surefoot/traversal';
import { AnimationClip, Group, Object3D, PerspectiveCamera, Quaternion, VectorKeyframeTrack } from 'three';
import { describe, expect, it } from 'vitest';
import { addMover, record, run, vector } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';
import { drawn, pair, yard } from './set-up.js';

const character = await sharedMannequin();
const SEAT = { position: vector(0.1, 0.3, -0.2) };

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
