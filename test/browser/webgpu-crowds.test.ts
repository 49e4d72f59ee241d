import { REVISION } from 'three';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { hasCorpus } from '../support/corpus.js';
import { hasWebGPU } from '../support/peers.js';
import type { Site, Tab } from '../support/site.js';
import { CALLS, expectAlikeIn, openCrowd, runIn, serveCrowd, SIX } from './crowd/drive.js';

const isTooOld = parseInt(REVISION) < 185;

let site: Site;
beforeAll(async () => void (site = await serveCrowd()));
afterAll(() => site.close());

describe.skipIf(isTooOld).each(['webgpu', 'webgl'])(
  "on WebGPURenderer's %s back end, instanced characters",
  (backend) => {
    let tab: Tab;
    const run = (script: string) => runIn(tab, script);
    const expectAlike = (script: string) => expectAlikeIn(tab, script);
    beforeAll(async () => {
      tab = await openCrowd(site, `?webgpu=${backend}&plugin`);
      expect(await run(`return 'isWebGPUBackend' in renderer.backend`)).toBe(backend === 'webgpu');
    });
    afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
    afterAll(() => tab.page.close());

    it('have the poses, tints and shadows of plain ones, in one call for each mesh and pass', async () => {
      const { calls } = await expectAlike(`await load(); spawn(${SIX}, { tinted: true })`);
      expect(calls).toBe(CALLS);
    });

    it('are culled one by one for the camera and for the light, whose pass is inside the other', async () => {
      const some = await expectAlike(`lookAt([2.5, 1, 2.5], [2.7, 0.8, 0])`);
      const none = await expectAlike(`lookAt([3.4, 1.5, 0], [3.7, 0, -0.5])`);
      expect(none.calls).toBe(CALLS / 2);
      for (const { triangles, plainTriangles } of [some, none]) expect(triangles).toBe(plainTriangles);
      // With the floor drawn last, the shadow is drawn in the middle of a batch.
      await expectAlike(`lookAt([2.5, 1, 2.5], [2.7, 0.8, 0]);
      onBoth((_, { scene }) => (scene.children[0].renderOrder = 1))`);
    });

    it('each hide a mesh of their own, are scaled, and keep their poses as the crowd grows and shrinks', async () => {
      const { calls } = await expectAlike(`lookAt([1, 3, 5], [0, 0.8, 0]); spawn(20, ['Walk', 'Roll']);
      onBoth((people, { sim }) => {
        [...people.splice(7, 17), ...people.splice(1, 1)].forEach((one) => sim.world.remove(one));
        for (const at of [0, 1, 2]) meshesOf(people[at].object3d)[at].visible = false;
        people[3].object3d.scale.set(1.4, 0.7, 1);
      })`);
      expect(calls).toBe(CALLS);
    });

    it("cast the shadows of a point light, and are posed under a scene's overrideMaterial", async () => {
      await expectAlike(`useLight('point')`);
      await expectAlike(
        `onBoth((_, { scene }) => (scene.overrideMaterial = new THREE.MeshNormalMaterial()))`,
      );
    });

    it("draw morph targets, a node material's own nodes, and maps that are added later", async () => {
      const { calls } = await expectAlike(`const [body, ...others] = await load();
      const { position } = body.geometry.attributes;
      const deep = new THREE.BufferAttribute(position.array.map((value, at) => (at % 3 === 2 ? value : 0)), 3);
      Object.assign(body.geometry, { morphAttributes: { position: [deep] }, morphTargetsRelative: true });
      body.morphTargetInfluences = [0.5];
      body.material = new MeshStandardNodeMaterial();
      body.material.colorNode = TSL.positionGeometry.mul(3).fract();
      body.material.positionNode = TSL.positionLocal.add(TSL.vec3(TSL.positionLocal.y.mul(0.2), 0, 0));
      const cloth = new THREE.MeshLambertMaterial({ alphaTest: 0.5, side: THREE.DoubleSide });
      for (const mesh of others) addBands(mesh), (mesh.material = cloth);
      spawn(3, ['Run', 'Wave']);
      await draw(ours);
      cloth.color.set(0xffaa00);
      cloth.map = stripes([255, 255, 255, 255], [0, 0, 0, 0]);
      cloth.needsUpdate = true`);
      expect(calls).toBe(CALLS);
    });

    it.skipIf(!hasCorpus)("draw a knight's rigid meshes", async () => {
      const { calls } = await expectAlike(
        `await load('/corpus/kaykit-knight.glb'); spawn(4, ['Running_A', 'Cheer'], { tinted: true })`,
      );
      expect(calls).toBe(2 * 15);
    });

    it('give back every texture with the last despawn', async () => {
      const count = `await draw(ours); return renderer.info.memory.textures`;
      const before = await run(`await load(); ${count}`);
      expect(await run(`spawn(3, ['Run']); await draw(ours); spawn(20, ['Run']); ${count}`)).toBeGreaterThan(
        before,
      );
      expect(await run(`for (const one of ours.people.splice(0)) ours.sim.world.remove(one); ${count}`)).toBe(
        before,
      );
    });
  },
);

it
  .runIf(hasWebGPU)
  .each([
    ['WebGPURenderer without the plug-in', '?webgpu', "{ plugins: [webgpuCrowds] }, from 'surefoot/webgpu'"],
    isTooOld
      ? ['a WebGPURenderer that is too old', '?webgpu&plugin', 'only from three 0.185']
      : ['WebGLRenderer with the plug-in', '?plugin', 'Leave it out to draw with WebGLRenderer'],
  ])('draws them one by one under %s, and gives the remedy', async (_, query, remedy) => {
  const tab = await openCrowd(site, query);
  // Tinted variants of two materials of one type must not be given one shader.
  await expectAlikeIn(
    tab,
    `const [mesh] = await load();
    addBands(mesh);
    mesh.material.map = stripes([255, 255, 255, 255], [0, 0, 0, 255]);
    spawn(3, ['Run', 'Wave'], { tinted: true });
    await draw(ours)`,
  );
  expect(tab.problems).toEqual([expect.stringContaining(remedy)]);
  await tab.page.close();
});
