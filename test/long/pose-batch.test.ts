import { loadCharacter } from 'surefoot';
import { accelerator, createSimulation } from 'surefoot/core';
import { Group, Scene, Vector3, type SkinnedMesh } from 'three';
import { expect, it } from 'vitest';
import { buildBeast } from '../support/beast.js';
import { block, onFloor, sharedMannequin } from '../support/stage.js';

/** More than one batch of two rigs, in all the states that a batch treats apart. */
async function mixedCrowd(characters, oneByOne: boolean) {
  const sim = await onFloor({ scene: new Scene() });
  const crowd = Array.from({ length: 70 }, (_, at) => {
    const character = characters[at % 3 === 1 ? 1 : 0];
    const entity = sim.spawn({ character, position: { x: 4 * at, y: 0, z: 0 }, instanced: at % 5 === 0 });
    entity.control.move.z = at / 70;
    // A character with a pose step is posed on its own.
    if (oneByOne) sim.addPoseStep(entity, () => {});
    if (at === 68) sim.addPoseStep(entity, (pose) => pose.setLocalScale(3, 2));
    return entity;
  });
  const read = () =>
    crowd.map(({ object3d }, at) => {
      const { skeleton, boundingSphere } = object3d.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh;
      const bone = at % 4 === 0 ? object3d.getObjectsByProperty('isBone', true).at(-1) : undefined;
      const seen = [skeleton.boneMatrices!.join(), boundingSphere!.center.toArray(), boundingSphere!.radius];
      return [...seen, bone?.getWorldPosition(new Vector3()).toArray(), bone?.quaternion.toArray()].join();
    });
  const frames = [];
  for (let frame = 0; frame < 4; frame++) {
    if (frame === 1) crowd[3].animator.play('Wave', { mask: 'upperBody' });
    if (frame === 2) crowd[6].animator.setGraph({ root: 'Run' });
    sim.update(0.04);
    frames.push(read());
  }
  return frames;
}

it('poses a mixed crowd in batches exactly as it would one by one', async () => {
  const characters = [await sharedMannequin(), await loadCharacter(buildBeast(), { onWarning() {} })];
  const frames = await mixedCrowd(characters, false);
  expect(frames).toEqual(await mixedCrowd(characters, true));
  expect(new Set(frames.flat()).size).toBeGreaterThan(250);
});

it('draws a crowd that is large enough to be prefetched just as it would with no accelerator', async () => {
  const character = await sharedMannequin();
  const seen = [];
  for (const plugins of [[], [accelerator]]) {
    const scene = new Scene();
    const sim = await createSimulation({ scene, plugins });
    sim.addLevel(block([1000, 1, 1000], [0, -0.5, 0]));
    const crowd = Array.from({ length: 135 }, (_, at) => {
      if (at % 20 === 0) scene.add(new Group());
      const entity = sim.spawn({ character, position: { x: 2 * at, y: 0, z: 0 } });
      entity.control.move.z = (at % 4) / 3;
      return entity;
    });
    for (let frame = 0; frame < 3; frame++) {
      sim.update(0.02);
      if (frame === 1) crowd[50].object3d.updateMatrixWorld();
      scene.updateMatrixWorld();
    }
    const meshes = scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
    seen.push(meshes.map(({ matrixWorld, skeleton }) => `${matrixWorld.elements} ${skeleton.boneMatrices}`));
    sim.dispose();
  }
  expect(seen[1]).toEqual(seen[0]);
  expect(new Set(seen[0]).size).toBeGreaterThanOrEqual(135);
});
