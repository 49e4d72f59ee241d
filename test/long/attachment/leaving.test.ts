import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { attach } from 'surefoot/traversal';
import { Object3D, Scene } from 'three';
import { describe, expect, it } from 'vitest';
import { addMover, record, run, vector } from '../../support/arena.js';
import { sharedMannequin } from '../../support/stage.js';
import { addProp, expectPrediction, expectReplay, pair, yard } from '../../attachment/set-up.js';

const character = await sharedMannequin();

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

  it.each([vector(0, 0.5, 1.5), vector(0, -3, 0)])(
    "gets off on the mount's side of a wall or a floor, from a seat at %o",
    async (position) => {
      const { sim, rider, mount } = await pair([{ size: [20, 6, 0.1], at: [0, 3, 0.6] }]);
      sim.step();
      attach(sim, rider, mount, { position }).remove();
      run(sim, 0.5);
      expect(rider.transform.position.z).toBeLessThan(0.3);
      expect(rider.transform.position.y).toBeCloseTo(0, 2);
    },
  );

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
