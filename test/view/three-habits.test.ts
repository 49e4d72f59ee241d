import { loadCharacter, reach } from 'surefoot';
import { Box3, Matrix4, Object3D, Raycaster, Scene, SkinnedMesh, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { describe, expect, it } from 'vitest';
import { drawnAt } from '../support/falls.js';
import { loadStock } from '../support/oracle.js';
import { MANNEQUIN_PATH, onFloor, sharedMannequin } from '../support/stage.js';

/** Where three's vertex shader puts a vertex, in world space. */
function shaded(mesh, vertex: number) {
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
  mesh.skeleton.update();
  const sum = new Vector3();
  for (let slot = 0; slot < 4; slot++) {
    const bone = new Matrix4().fromArray(
      mesh.skeleton.boneMatrices,
      16 * skinIndex.getComponent(vertex, slot),
    );
    const moved = new Vector3()
      .fromBufferAttribute(position, vertex)
      .applyMatrix4(bone.multiply(mesh.bindMatrix));
    sum.addScaledVector(moved, skinWeight.getComponent(vertex, slot));
  }
  return sum.applyMatrix4(mesh.bindMatrixInverse).applyMatrix4(mesh.matrixWorld);
}

const skinOf = (model) => model.getObjectByProperty('isSkinnedMesh', true);
const gap = (a, b) =>
  Math.max(...[0, 300, 900].map((vertex) => shaded(a, vertex).distanceTo(shaded(b, vertex))));

async function setUp(instanced = false, character = sharedMannequin()) {
  const scene = new Scene();
  const sim = await onFloor({ scene });
  const hero = sim.spawn({ character: await character, position: { x: 7, y: 0, z: -3 }, instanced });
  const show = (frames: number, each?: () => void) => {
    for (let frame = 0; frame < frames; frame++) {
      sim.update(sim.dt);
      scene.updateMatrixWorld();
      each?.();
    }
  };
  show(5);
  return { scene, sim, hero, show, body: skinOf(hero.object3d) };
}

describe.each([false, true])('with instanced %s,', (instanced) => {
  it.each(['beside the body', 'in the scene'])("a garment %s follows the body's skeleton", async (where) => {
    const { scene, hero, show, body } = await setUp(instanced);
    const coat = new SkinnedMesh(body.geometry, body.material);
    (where === 'in the scene' ? scene : body.parent).add(coat);
    coat.bind(body.skeleton, body.bindMatrix);
    // A renderer does this before it first draws a mesh.
    if (where === 'in the scene') coat.computeBoundingSphere();
    hero.control.move.set(1, 0, 0.5);
    show(20);
    expect(gap(coat, body)).toBeLessThan(1e-4);
    const onRay = (mesh) => mesh.getVertexPosition(300, new Vector3()).applyMatrix4(mesh.matrixWorld);
    expect(shaded(body, 300).distanceTo(onRay(body))).toBeLessThan(1e-4);
    expect(onRay(coat).distanceTo(onRay(body))).toBeLessThan(1e-4);
  });

  it('SkeletonUtils.clone freezes the pose where it stands', async () => {
    const { scene, hero, show, body } = await setUp(instanced);
    hero.control.move.set(1, 0, 0.5);
    show(20);
    const ghost = clone(hero.object3d);
    scene.add(ghost).updateMatrixWorld();
    expect(gap(skinOf(ghost), body)).toBeLessThan(1e-4);
    const frozen = shaded(skinOf(ghost), 300);
    ghost.position.y += 2;
    show(20);
    expect(shaded(skinOf(ghost), 300).distanceTo(frozen.setY(frozen.y + 2))).toBeLessThan(1e-4);
  });

  it('Box3 and rays follow the pose', async () => {
    const { sim, hero, show } = await setUp(instanced);
    expect(new Box3().setFromObject(hero.object3d).max.y).toBeGreaterThan(1.7);
    sim.ragdoll(hero).hit('chest', { x: 0, y: 0, z: -70 });
    show(150);
    for (const bone of ['head', 'leftLowerLeg']) {
      const ray = new Raycaster(drawnAt(hero, bone).setY(5), new Vector3(0, -1, 0));
      expect(ray.intersectObject(hero.object3d)).not.toHaveLength(0);
    }
    expect(new Box3().setFromObject(hero.object3d).max.y).toBeLessThan(0.7);
  });
});

it('a mirrored armature shows its outside, as in three', async () => {
  const { scene: model, animations } = await loadStock(MANNEQUIN_PATH);
  const mirror = new Object3D().add(clone(model));
  mirror.scale.x = -1;
  const loading = loadCharacter({ scene: new Object3D().add(mirror), animations }, { onWarning() {} });
  const { hero, body } = await setUp(false, loading);
  // A renderer reverses the winding by this.
  expect(body.matrixWorld.determinant()).toBeLessThan(0);
  const chest = drawnAt(hero, 'chest');
  const [hit] = new Raycaster(chest.clone().setZ(5), new Vector3(0, 0, -1)).intersectObject(hero.object3d);
  expect(hit.point.z).toBeGreaterThan(chest.z + 0.05);
  const vertex = body.getVertexPosition(300, new Vector3());
  expect(body.boundingSphere.containsPoint(vertex)).toBe(true);
  expect(vertex.applyMatrix4(body.matrixWorld).distanceTo(shaded(body, 300))).toBeLessThan(1e-4);
});

it('a hand stays on a grip that the same character carries', async () => {
  const { sim, hero, show } = await setUp();
  const grip = new Object3D();
  hero.object3d.getObjectByName('Chest')!.add(grip);
  grip.position.set(0.05, 0.05, 0.3);
  reach(sim, hero, grip, { arm: 'left', fade: 0 });
  hero.animator.play('Attack1');
  show(40, () =>
    expect(drawnAt(hero, 'leftHand').distanceTo(grip.getWorldPosition(new Vector3()))).toBeLessThan(1e-3),
  );
});
