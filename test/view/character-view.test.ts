import { loadCharacter } from 'surefoot';
import { Box3, Mesh, Quaternion, Raycaster, Scene, Vector3, type SkinnedMesh } from 'three';
import { describe, expect, it } from 'vitest';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';
import { farthest, loadStock, withMixer } from '../support/oracle.js';
import { MANNEQUIN_PATH, onFloor, steps } from '../support/stage.js';

const CASES = [
  { path: MANNEQUIN_PATH, isThere: true, clip: 'Roll', hand: 'RightHand' },
  { path: corpusPath(QUATERNIUS), isThere: hasCorpus, clip: 'Roll_RM', hand: 'DEF-handR' },
  { path: corpusPath('kaykit-knight.glb'), isThere: hasCorpus, clip: 'Dodge_Left', hand: 'handr' },
];

/** Every seventh vertex of every mesh, in world space, as it would be drawn. */
function verticesOf(model, skinned: (mesh: SkinnedMesh, vertex: Vector3) => void = () => {}) {
  const vertices: Vector3[] = [];
  model.traverse((mesh) => {
    for (let index = 0; mesh.isMesh && index < mesh.geometry.attributes.position.count; index += 7) {
      const vertex = mesh.getVertexPosition(index, new Vector3());
      if (mesh.isSkinnedMesh) skinned(mesh, vertex);
      vertices.push(vertex.applyMatrix4(mesh.matrixWorld));
    }
  });
  return vertices;
}

for (const { path, isThere, clip, hand } of CASES) {
  describe.skipIf(!isThere)(`the linked object, in the middle of ${clip}`, async () => {
    if (!isThere) return;
    const [character, stock] = await Promise.all([loadCharacter(path), loadStock(path)]);
    const rotation = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 1);
    stock.scene.position.set(3, 0, -2);
    stock.scene.quaternion.copy(rotation);
    const inStock = (read) =>
      withMixer(stock.scene, [[stock.animations.find(({ name }) => name === clip)!, 1 / 3]], read);

    async function posed(prepare?: (hero) => void) {
      const scene = new Scene();
      const sim = await onFloor({ scene });
      const hero = sim.spawn({ character, position: stock.scene.position, rotation });
      prepare?.(hero);
      hero.animator.play(clip, { fade: 0 });
      steps(sim, 20, () => sim.present(1));
      stock.scene.position.y = hero.transform.position.y;
      return { scene, hero };
    }

    it("has stock three's vertices, all inside its culling sphere", async () => {
      const { scene, hero } = await posed();
      scene.updateMatrixWorld();
      const ours = verticesOf(hero.object3d, ({ boundingSphere }, vertex) => {
        expect(boundingSphere!.containsPoint(vertex)).toBe(true);
        expect(boundingSphere!.radius).toBeLessThan(1.1 * character.height);
      });
      expect(
        farthest(
          ours,
          inStock(() => verticesOf(stock.scene)),
        ),
      ).toBeLessThan(5e-4);
      const box = new Box3().setFromObject(hero.object3d, true);
      expect(ours.every((vertex) => box.distanceToPoint(vertex) < 1e-5)).toBe(true);
    });

    it("gives a bone's world position, and carries what is attached to it", async () => {
      const sword = new Mesh();
      sword.position.y = 0.5;
      const { scene, hero } = await posed(({ object3d }) => object3d.getObjectByName(hand).add(sword));
      const [bone, tip] = inStock(() =>
        [0, 0.5].map((y) => stock.scene.getObjectByName(hand)!.localToWorld(new Vector3(0, y, 0))),
      );
      expect(
        hero.object3d.getObjectByName(hand)!.getWorldPosition(new Vector3()).distanceTo(bone),
      ).toBeLessThan(5e-4);
      scene.updateMatrixWorld();
      expect(new Vector3().setFromMatrixPosition(sword.matrixWorld).distanceTo(tip)).toBeLessThan(5e-4);
    });

    it('is hit by a ray where stock three is', async () => {
      const { scene, hero } = await posed();
      scene.updateMatrixWorld();
      const ray = new Raycaster(hero.transform.position.clone().setY(5), new Vector3(0, -1, 0));
      const [expected] = inStock(() => ray.intersectObject(stock.scene));
      expect(ray.intersectObject(hero.object3d)[0].point.distanceTo(expected.point)).toBeLessThan(2e-3);
    });
  });
}
