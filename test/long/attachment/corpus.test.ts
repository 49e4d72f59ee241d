import { ColliderDesc } from '@dimforge/rapier3d-compat';
import { loadCharacter, placeFeet } from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import { attach, carry } from 'surefoot/traversal';
import { Object3D, PerspectiveCamera, Raycaster } from 'three';
import { describe, expect, it } from 'vitest';
import { addProp, drawn, yard } from '../../attachment/set-up.js';
import { addMover, heading, run, vector } from '../../support/arena.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../../support/corpus.js';
import { sharedMannequin } from '../../support/stage.js';

const mannequin = await sharedMannequin();
const load = (file: string, options = {}) => loadCharacter(corpusPath(file), { onWarning() {}, ...options });

describe.skipIf(!hasCorpus)('real files', () => {
  it.each(['m2m-horse.glb', 'quaternius-wolf.glb'])(
    'a rider sits on the back of %s with no options, and stays there',
    async (file) => {
      const sim = await yard();
      const mount = sim.spawn({ character: await load(file, { height: 2 }), longBody: true });
      const hero = sim.spawn({ character: mannequin, position: vector(2, 0, 0) });
      placeFeet(sim, mount);
      sim.ragdoll(hero, { powered: true });
      attach(sim, hero, mount);
      for (let frame = 0; frame < 30; frame++) sim.update(1 / 60);
      mount.object3d.updateMatrixWorld(true);
      const [back] = new Raycaster(
        drawn(hero, 'Hips').add(vector(0, 1, 0)),
        vector(0, -1, 0),
      ).intersectObject(mount.object3d);
      // The mannequin's hips are 13 cm above its seat.
      expect(Math.abs(back.distance - 1.13)).toBeLessThan(0.06);

      const bones = mount.character.rig.jointNames
        .map((name) => name && mount.object3d.getObjectByName(name))
        .filter(Boolean);
      const offsets = () =>
        bones.map((bone) =>
          bone.worldToLocal(hero.object3d.position.clone()).multiply(bone.getWorldScale(vector())),
        );
      const [first, drift] = [offsets(), bones.map(() => 0)];
      for (let frame = 0; frame < 200; frame++) {
        hero.control.move.copy(heading(frame / 2));
        sim.update(1 / 97);
        offsets().forEach(
          (offset, index) => (drift[index] = Math.max(drift[index], offset.distanceTo(first[index]))),
        );
      }
      expect(mount.transform.position.length()).toBeGreaterThan(4);
      expect(Math.min(...drift)).toBeLessThan(0.001);
      expect(hero.ragdoll.limb('hips').body.translation().x).toBeCloseTo(hero.transform.position.x, 0);
    },
  );

  it.each([
    [QUATERNIUS, 'Sitting_Idle_Loop'],
    ['kaykit-knight.glb', 'Sit_Chair_Idle'],
    ['gdquest-mannequiny.glb', 'Sit'],
    ['pixiv-minimal-vrm1.vrm', 'Sit'],
  ])('%s sits by %s, and holds a box within 3 cm', async (file, clip) => {
    const sim = await yard();
    const character = await load(file, { borrow: mannequin, height: 1.7 });
    const hero = sim.spawn({ character });
    const seat = attach(sim, hero, new Object3D());
    run(sim, 0.3);
    expect(hero.animator.isPlaying(clip)).toBe(true);
    seat.remove();
    const prop = addProp(sim, [0, 0.2, 0.8], ColliderDesc.cuboid(0.2, 0.15, 0.15));
    carry(sim, hero, prop);
    for (let frame = 0; frame < 120; frame++) {
      if (frame === 50) hero.control.move.set(1, 0, 0);
      sim.update(1 / 60);
      for (const hand of frame > 45 ? ['leftHand', 'rightHand'] : []) {
        const wrist = prop.object3d.worldToLocal(drawn(hero, character.humanoid[hand]));
        expect(
          wrist.distanceTo(wrist.clone().clamp(vector(-0.2, -0.15, -0.15), vector(0.2, 0.15, 0.15))),
        ).toBeLessThan(0.03);
      }
    }
  });

  it("a rider's prop does not hinder its horse", async () => {
    const sim = await yard();
    const character = await load('m2m-horse.glb');
    const [mount, free] = [0, 20].map((x) => sim.spawn({ character, longBody: true, position: vector(x) }));
    const hero = sim.spawn({ character: mannequin, position: vector(1.5, 0, 0) });
    const held = carry(sim, hero, addProp(sim, [1.5, 0.2, 0.8]));
    run(sim, 0.5);
    attach(sim, hero, mount);
    for (const { control } of [hero, free]) control.move.set(0, 0, 1);
    run(sim, 2);
    expect(mount.transform.position.z).toBeCloseTo(free.transform.position.z, 3);
    expect(hero.carrying).toBe(held);
  });
});

it('the follow camera passes through the car that its character sits in', async () => {
  const sim = await yard();
  const { body } = addMover(sim, 'boxes', [2, 2, 4], (time) => ({ at: [0, 1, 5 * time] }));
  const hero = sim.spawn({ character: mannequin });
  const camera = new PerspectiveCamera();
  createFollowCamera(sim, hero, { camera, distance: 5 });
  attach(sim, hero, body, { position: vector(0, -0.8, 0) });
  for (let frame = 0; frame < 60; frame++) sim.update(1 / 60);
  expect(camera.position.distanceTo(hero.object3d.position)).toBeGreaterThan(5);
});

it('a client with other ids predicts a ride as its server plays it', async () => {
  const [server, client] = [await yard(), await yard()];
  client.spawn({ character: mannequin, position: vector(-9) });
  const [real, predicted] = [server, client].map((sim) => {
    const [mount, rider] = [0, 1].map((x) => sim.spawn({ character: mannequin, position: vector(x) }));
    attach(sim, rider, mount);
    sim.step();
    return [mount, rider];
  });
  real[1].control.move.set(1, 0, 1);
  run(server, 0.3);
  predicted.forEach((entity, index) =>
    client.restoreCharacter(entity, server.snapshotCharacter(real[index])),
  );
  run(server, 0.5, () => predicted.forEach((entity) => client.stepCharacter(entity)));
  expect(predicted[1].transform.position).toEqual(real[1].transform.position);
});

it('a prop is carried up stairs and through a door', async () => {
  const stairs = Array.from({ length: 8 }, (_, step) => ({
    size: [3, 0.18, 8],
    at: [0, 0.09 + 0.18 * step, 6 + 0.28 * step],
  }));
  const sim = await yard([
    ...stairs,
    ...[-1, 1].map((side) => ({ size: [1, 5, 0.2], at: [side * 0.95, 2.5, 6] })),
  ]);
  const hero = sim.spawn({ character: mannequin });
  const prop = addProp(sim, [0, 0.35, 0.9], ColliderDesc.cuboid(0.35, 0.35, 0.35));
  const held = carry(sim, hero, prop);
  run(sim, 0.5);
  hero.control.move.set(0, 0, 0.6);
  run(sim, 3);
  expect(hero.carrying).toBe(held);
  expect(hero.transform.position.z).toBeGreaterThan(7);
  expect(prop.follow.body.translation().y - hero.transform.position.y).toBeCloseTo(1.1, 0);
});
