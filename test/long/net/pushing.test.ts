import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Object3D, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { openRoom } from '../../support/net.js';

function addCrate(sim, [x, y, z], description = RigidBodyDesc.dynamic()) {
  const body = sim.physics.createRigidBody(description.setTranslation(x, y, z));
  sim.physics.createCollider(ColliderDesc.cuboid(0.35, 0.35, 0.35).setMass(15), body);
  return sim.follow(new Object3D(), body);
}

/** The crates are made after the set-up, so that the client knows only what it is told of them. */
async function openYard(addCrates) {
  const room = await openRoom();
  const entity = room.spawn();
  const player = await room.join(entity);
  const crates = addCrates(room.sim);
  room.run(60);
  const gapOf = (crate) => player.see(crate).follow.position.distanceTo(crate.follow.position);
  return { room, entity, crates, gapOf, ...player };
}

it.each([
  ['one crate', [[0, 0.35, 3]]],
  [
    'a stack, into another crate',
    [
      [0, 0.35, 3],
      [0, 1.05, 3],
      [0, 0.35, 4.5],
    ],
  ],
])('pushes %s with no wait for the server, and ends up where the server does', async (_, places) => {
  const { room, entity, hero, client, crates, gapOf } = await openYard((sim) =>
    places.map((place) => addCrate(sim, place)),
  );
  hero.control.move.set(0, 0, 0.7);
  room.run(30);
  let last = hero.object3d.position.z;
  room.run(90, () => {
    expect(hero.object3d.position.z).toBeGreaterThan(last);
    expect(client.stats.lastError).toBeLessThan(0.25);
    last = hero.object3d.position.z;
  });
  hero.control.move.set(0, 0, 0);
  room.run(240);
  expect(crates[0].follow.position.z).toBeGreaterThan(4.5);
  expect(Math.max(...crates.map(gapOf))).toBeLessThan(0.01);
  expect(hero.transform.position.distanceTo(entity.transform.position)).toBeLessThan(0.01);
});

it('leaves alone a prop that is kinematic or on a joint', async () => {
  const { room, hero, see, crates } = await openYard((sim) => {
    const fixed = addCrate(sim, [-0.36, 0.35, 2], RigidBodyDesc.kinematicPositionBased());
    const pinned = addCrate(sim, [0.36, 0.35, 2]);
    const joint = sim.rapier.JointData.fixed(
      { x: 0.72, y: 0, z: 0 },
      { x: 0, y: 0, z: 0, w: 1 },
      new Vector3(),
      { x: 0, y: 0, z: 0, w: 1 },
    );
    sim.physics.createImpulseJoint(joint, fixed.follow.body, pinned.follow.body, true);
    return [fixed, pinned];
  });
  hero.control.move.set(0, 0, 0.7);
  room.run(90, () => {
    for (const crate of crates) expect(see(crate).follow.position.z).toBeCloseTo(2, 1);
  });
  expect(hero.transform.position.z).toBeGreaterThan(1.2);
});

it('does not drop a prop that only the server holds up', async () => {
  const { room, hero, see, crates } = await openYard((sim) => [
    addCrate(sim, [0, 1.2, 2], RigidBodyDesc.dynamic().setGravityScale(0).lockRotations()),
  ]);
  hero.control.move.set(0, 0, 0.3);
  room.run(120, () =>
    expect(see(crates[0]).follow.position.y).toBeGreaterThan(crates[0].follow.position.y - 0.01),
  );
  expect(crates[0].follow.position.z).toBeGreaterThan(2.5);
});

it('gives a prop back when the server sends it another way', async () => {
  const { room, hero, crates, gapOf } = await openYard((sim) => [addCrate(sim, [0, 0.35, 2])]);
  hero.control.move.set(0, 0, 0.3);
  room.runUntil(() => crates[0].follow.position.z > 2.3);
  crates[0].follow.body.setLinvel({ x: 6, y: 0, z: 0 }, true);
  room.run(150);
  expect(crates[0].follow.position.x).toBeGreaterThan(1);
  expect(gapOf(crates[0])).toBeLessThan(0.02);
});
