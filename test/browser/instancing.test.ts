import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { hasCorpus, QUATERNIUS } from '../support/corpus.js';
import type { Site, Tab } from '../support/site.js';
import { CALLS, expectAlikeIn, openCrowd, runIn, serveCrowd, SIX } from './crowd/drive.js';

let site: Site;
let tab: Tab;
const run = (script: string) => runIn(tab, script);
const expectAlike = (script: string) => expectAlikeIn(tab, script);

beforeAll(async () => {
  site = await serveCrowd();
  tab = await openCrowd(site, '');
});
afterEach(() => expect(tab.problems.splice(0)).toEqual([]));
afterAll(() => site.close());

describe('instanced characters, beside the same drawn plain', () => {
  it('have their own poses and tints, in one call for each mesh and pass', async () => {
    const { calls } = await expectAlike(`await load(); spawn(${SIX}, { tinted: true })`);
    expect(calls).toBe(CALLS);
  });

  it.each(['spot', 'point'])('cast and receive the shadows of a %s light', (type) =>
    expectAlike(`useLight('${type}')`),
  );

  it('are culled one by one, for each camera of a frame, and still cast shadows from off screen', async () => {
    const all = await expectAlike(`useLight('directional')`);
    const some = await expectAlike(`lookAt([2.5, 1, 2.5], [2.7, 0.8, 0])`);
    const none = await expectAlike(`lookAt([3.4, 1.5, 0], [3.7, 0, -0.5])`);
    expect(some.triangles).toBeLessThan(all.triangles);
    expect(none.calls).toBe(CALLS / 2);
    for (const { triangles, plainTriangles } of [all, some, none]) expect(triangles).toBe(plainTriangles);
  });

  it('follow object3d and pose steps, carry attachments, and can be mirrored or put in another scene', () =>
    expectAlike(`await load(); spawn(${SIX});
      onBoth(([a, b, c, d, e, f], { scene, sim }) => {
        a.object3d.visible = false;
        b.object3d.scale.set(1.4, 0.7, 1);
        c.object3d.scale.x = -1;
        const cart = new THREE.Group();
        cart.position.set(3, 1, 2);
        scene.add(cart.add(d.object3d));
        new THREE.Scene().add(e.object3d);
        f.object3d.getObjectByName('RightHand').add(new THREE.Mesh(new THREE.BoxGeometry(0.2, 1, 0.2)));
        sim.addPoseStep(d, (pose) => pose.rotate('Spine', { x: 0, y: 0, z: 0.4, w: 1 }));
      });
      run(1)`));

  it('keep their poses while the crowd grows and shrinks between two frames', () =>
    expectAlike(`await load(); spawn(${SIX}); await draw(ours); spawn(40, ['Walk', 'Roll']);
      onBoth((people, { sim }) => [...people.splice(7, 37), ...people.splice(1, 2)].forEach((one) => sim.world.remove(one)))`));

  it.each(['Physical', 'Lambert', 'Phong', 'Toon', 'Basic'])(
    'draw a %s material with maps and alpha test, and show later changes to it',
    async (type) => {
      const { calls } = await expectAlike(`const meshes = await load();
        window.cloth = new THREE.Mesh${type}Material({ alphaTest: 0.5, side: THREE.DoubleSide });
        if ('normalMap' in cloth) cloth.normalMap = stripes([200, 128, 220, 255], [60, 90, 220, 255]);
        for (const mesh of meshes) addBands(mesh), (mesh.material = cloth);
        spawn(3, ['Run', 'Wave']);
        await draw(ours);
        cloth.color.set(0xffaa00);
        cloth.map = stripes([255, 255, 255, 255], [0, 0, 0, 0]);
        cloth.needsUpdate = true;
        // three's shared shadow material is copied for an alpha test, and its copy must see the new map.
        await draw(plain)`);
      expect(calls).toBe(CALLS);
    },
  );

  it("keep a user's onBeforeCompile, and draw a mesh of two materials in two calls", async () => {
    const { calls } = await expectAlike(`const [mesh, other] = await load();
      other.material.onBeforeCompile = (shader) => {
        shader.uniforms.swell = { value: 0.08 };
        shader.vertexShader = 'uniform float swell;\\n' + shader.vertexShader.replace('#include <skinning_vertex>',
          THREE.ShaderChunk.skinning_vertex + '\\ntransformed += swell * normalize(objectNormal);');
      };
      mesh.geometry.addGroup(0, 6000, 0);
      mesh.geometry.addGroup(6000, Infinity, 1);
      mesh.material = [mesh.material, new THREE.MeshBasicMaterial({ color: 0xff00ff })];
      spawn(${SIX})`);
    expect(calls).toBe(CALLS + 2);
  });

  it("are posed under a scene's overrideMaterial", () =>
    expectAlike(`onBoth((_, { scene }) => (scene.overrideMaterial = new THREE.MeshNormalMaterial()))`));

  it('draw alone only the mesh whose morph targets or material one character has changed', async () => {
    const { calls } = await expectAlike(`const [mesh] = await load();
      const { position } = mesh.geometry.attributes;
      const wide = new THREE.BufferAttribute(new Float32Array(3 * position.count), 3);
      for (let at = 0; at < position.count; at++) wide.setZ(at, 2 * position.getZ(at));
      Object.assign(mesh.geometry, { morphAttributes: { position: [wide] }, morphTargetsRelative: true });
      mesh.morphTargetInfluences = [0.3];
      spawn(${SIX});
      onBoth(([a, b, c]) => {
        meshesOf(a.object3d)[0].morphTargetInfluences[0] = 1;
        meshesOf(b.object3d)[1].material = new THREE.MeshBasicMaterial({ color: 0x00ffff });
        c.object3d.traverse((node) => (node.frustumCulled = false));
      })`);
    expect(calls).toBe(CALLS + 4);
  });

  it('play clips that move a rigid mesh, hide one and change a material', async () => {
    const { calls } = await expectAlike(`const scene = new THREE.Group();
      ['Body', 'Lamp', 'Hat'].forEach((name, level) => {
        const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshLambertMaterial());
        scene.add(Object.assign(mesh, { name }).translateY(0.25 + 0.6 * level));
      });
      const tracks = [
        new THREE.VectorKeyframeTrack('Body.scale', [0, 0.2, 1], [1, 1, 1, 2, 1, 2, 1, 1, 1]),
        new THREE.ColorKeyframeTrack('Lamp.material.color', [0, 0.2, 1], [1, 1, 1, 1, 0, 0, 1, 1, 1]),
        new THREE.BooleanKeyframeTrack('Hat.visible', [0, 0.1], [true, false]),
      ];
      await load({ scene, animations: tracks.map((track, index) => new THREE.AnimationClip('Act' + index, 1, [track])) });
      spawn(3, ['Act0', 'Act1', 'Act2'])`);
    expect(calls).toBe(2 * (1 + 3 + 1));
    expect(tab.problems.splice(0)).toEqual([expect.stringContaining('no gait that travels')]);
  });

  it('draw a ShaderMaterial one by one, and say so', async () => {
    await expectAlike(`const [mesh] = await load();
      mesh.material = new THREE.ShaderMaterial(THREE.ShaderLib.normal);
      spawn(3, ['Run'])`);
    expect(tab.problems.splice(0)).toEqual([expect.stringContaining('its own draw call for "Mannequin_1"')]);
  });

  it.each([true, false])(
    'are never stale when level of detail looked the other way (instanced: %s)',
    (instanced) =>
      expectAlike(`await load(); spawn(${SIX}, { instanced: ${instanced} });
      ours.sim.levelOfDetail = { camera };
      lookAt([0, 2, 8], [0, 2, 20]);
      run(10);
      lookAt([1, 3, 5], [0, 0.8, 0])`),
  );

  it('give back every texture and shader with the last despawn', async () => {
    const count = `await draw(ours); return { ...renderer.info.memory, programs: renderer.info.programs.length }`;
    const despawn = `for (const one of ours.people.splice(0)) ours.sim.world.remove(one); plain.people.splice(0).forEach((one) => plain.sim.world.remove(one));`;
    const before = await run(
      `await load(); spawn(1, ['Run'], { instanced: false }); await draw(ours); ${despawn} ${count}`,
    );
    expect(await run(`spawn(3, ['Run']); await draw(ours); spawn(20, ['Run']); ${count}`)).not.toEqual(
      before,
    );
    expect(await run(`${despawn} ${count}`)).toEqual(before);
  });
});

it('tints plain characters as cloned materials would', () =>
  expectAlike(`await load(); spawn(${SIX}, { tinted: true, instanced: false })`));

describe.skipIf(!hasCorpus)('real files, instanced', () => {
  it.each([
    ['kaykit-knight.glb', ['Running_A', 'Cheer', 'Block'], 15],
    [QUATERNIUS, ['Jog_Fwd_Loop', 'Dance_Loop'], 2],
  ])('%s is drawn as plain, in one call for each mesh', async (file, clips, meshes) => {
    const { calls } = await expectAlike(
      `await load('/corpus/${file}'); spawn(4, ${JSON.stringify(clips)}, { tinted: true })`,
    );
    expect(calls).toBe(2 * meshes);
  });

  it('lets each knight hide or move his own weapons', async () => {
    const { calls } = await expectAlike(`const meshes = await load('/corpus/kaykit-knight.glb');
      for (const mesh of meshes) mesh.visible = !/Shield|Sword/.test(mesh.name);
      spawn(4, ['Running_A', 'Cheer']);
      onBoth(([a, b, c]) => {
        for (const { object3d } of [a, b, c]) object3d.getObjectByName('2H_Sword').visible = true;
        b.object3d.getObjectByName('Knight_Helmet').visible = false;
        c.object3d.getObjectByName('2H_Sword').position.y += 0.5;
      })`);
    expect(calls).toBe(2 * (8 + 1 + 1));
  });
});
