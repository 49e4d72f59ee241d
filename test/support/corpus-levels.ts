import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { Box3, Line3, Matrix4, Ray, Triangle, type Object3D, type Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { DRIVES, simulate, vector } from './arena.js';
import { corpusPath, hasCorpus } from './corpus.js';
import { seededRandom, wander } from './random-room.js';

export const LEVELS = [
  'level-gdquest-playground.glb',
  'level-viverse-map.glb',
  'level-ecctrl-testmap-draco.glb',
];

/** The level as three.js loads it, and its triangles as glTF-Transform reads them, to judge by. */
export async function loadLevel(file: string): Promise<{ scene: Object3D; triangles: Triangle[] }> {
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
  const document = await io.read(corpusPath(file));
  const root = document.getRoot();
  // three.js can read neither Draco nor images under Node.
  root
    .listExtensionsUsed()
    .find(({ extensionName }) => extensionName.includes('draco'))
    ?.dispose();
  root.listTextures().forEach((texture) => texture.dispose());
  const { scene } = await new GLTFLoader().parseAsync((await io.writeBinary(document)).slice().buffer, '');

  const triangles: Triangle[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0]).traverse((node) => {
    const matrix = new Matrix4().fromArray(node.getWorldMatrix());
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const [positions, indices] = [primitive.getAttribute('POSITION')!, primitive.getIndices()];
      const corner = (at: number) =>
        vector()
          .fromArray(positions.getElement(indices?.getScalar(at) ?? at, []))
          .applyMatrix4(matrix);
      for (let at = 0; at < (indices ?? positions).getCount(); at += 3) {
        triangles.push(new Triangle(corner(at), corner(at + 1), corner(at + 2)));
      }
    }
  });
  return { scene, triangles: triangles.filter((triangle) => triangle.getArea() > 1e-9) };
}

/** Judges each move of a capsule: how deep it ends, and whether its centre went through a triangle. */
export function judge(triangles: Triangle[]) {
  const all = triangles.map((triangle) => ({
    triangle,
    box: new Box3().setFromPoints([triangle.a, triangle.b, triangle.c]),
  }));
  const region = new Box3();
  const point = vector();
  const nearest = vector();
  let near = all;
  return (from: Vector3, feet: Vector3) => {
    const path = new Line3(vector(0, 0.9, 0).add(from), vector(0, 0.9, 0).add(feet));
    const reach = new Box3().setFromPoints([path.start, path.end]).expandByVector(vector(0.3, 0.9, 0.3));
    if (!region.containsBox(reach)) {
      region.copy(reach).expandByScalar(3);
      near = all.filter(({ box }) => box.intersectsBox(region));
    }
    const ray = new Ray(path.start, path.delta(vector()).normalize());
    let depth = 0;
    let crossed = false;
    for (const { triangle, box } of near) {
      if (!box.intersectsBox(reach)) continue;
      for (let height = 0.3; height < 1.51; height += 0.1) {
        point.copy(feet).y += height;
        depth = Math.max(depth, 0.3 - triangle.closestPointToPoint(point, nearest).distanceTo(point));
      }
      const met = ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, point);
      if (met && met.distanceTo(path.start) < path.distance()) crossed = true;
    }
    return { depth, crossed };
  };
}

export function describeCorpusLevels({ walks, ticks }: { walks: number; ticks: number }) {
  describe.skipIf(!hasCorpus)('a real level', () => {
    it.each(LEVELS)(
      `%s is wandered for ${walks * ticks} ticks with no sinking, popping or sticking`,
      async (file) => {
        const { scene, triangles } = await loadLevel(file);
        const floors = triangles.filter((triangle) => triangle.getNormal(vector()).y > 0.9);
        const bottom = new Box3().setFromObject(scene).min.y - 3;
        const measure = judge(triangles);
        const random = seededRandom(Number(process.env.SUREFOOT_SEED ?? 1));
        const sim = await simulate();
        sim.addLevel(scene);
        let groundedTicks = 0;
        for (let walk = 0; walk < walks; walk++) {
          const hero = sim.spawn({
            position: floors[Math.floor(random(0, floors.length))].getMidpoint(vector()),
          });
          sim.step();
          const { position } = hero.transform;
          const [start, last] = [position.clone(), position.clone()];
          const worst = wander(sim, hero, DRIVES[walk % 2], random, ticks, (jumpedAhead) => {
            const { depth, crossed } = measure(jumpedAhead ? position : last, position);
            expect.soft(depth, `depth at ${position.toArray()}`).toBeLessThan(0.001);
            expect.soft(crossed, `crossing at ${position.toArray()}`).toBe(false);
            if (hero.controller.grounded) groundedTicks++;
            // These levels have open edges. The tick after a teleport may move it out of geometry, so is not judged.
            if (position.y < bottom) {
              hero.controller.teleport(start);
              sim.step();
            }
            last.copy(position);
          });
          expect.soft(worst.unexplained, `unexplained move from ${start.toArray()}`).toBeLessThan(0.1);
          expect.soft(worst.wedged, `times wedged from ${start.toArray()} at ${position.toArray()}`).toBe(0);
          sim.world.remove(hero);
        }
        expect(groundedTicks / (walks * ticks)).toBeGreaterThan(0.3);
      },
    );
  });
}
