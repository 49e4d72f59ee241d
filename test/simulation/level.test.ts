import type { Simulation } from 'surefoot';
import {
  BackSide,
  BatchedMesh,
  BoxGeometry,
  BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type Object3D,
} from 'three';
import { describe, expect, it } from 'vitest';
import { run, simulate, vector } from '../support/arena.js';
import { describeCorpusLevels } from '../support/corpus-levels.js';

const cube = () => new BoxGeometry(2, 2, 2);
const place = new Matrix4().makeScale(2, 3, 2).setPosition(10, 1, 0);

/** Each makes a block from (8, −2, −2) to (12, 4, 2). */
const BLOCKS: Record<string, () => Object3D> = {
  'nested and scaled': () => {
    const outer = new Group().add(new Mesh(cube()).translateZ(5).translateY(1 / 3)).rotateY(Math.PI / 2);
    outer.scale.set(2, 3, 2);
    return new Group().add(outer).children[0];
  },
  mirrored: () => {
    const mesh = new Mesh(cube()).translateX(-5).translateY(1 / 3);
    const mirror = new Group().add(mesh);
    mirror.scale.set(-2, 3, 2);
    return mesh;
  },
  instanced: () => {
    const mesh = new InstancedMesh(cube(), undefined, 3);
    [new Matrix4().setPosition(-90, 0, 0), new Matrix4().makeScale(0, 0, 0), place].forEach((matrix, at) =>
      mesh.setMatrixAt(at, matrix),
    );
    return mesh;
  },
  batched: () => {
    const mesh = new BatchedMesh(4, 100, 100);
    const [small, block] = [new BoxGeometry(), cube()].map((geometry) => mesh.addGeometry(geometry));
    mesh.deleteInstance([small, small].map((id) => mesh.addInstance(id))[0]);
    mesh.setMatrixAt(mesh.addInstance(block), place);
    mesh.deleteInstance(1);
    return mesh;
  },
  quantized: () => {
    const geometry = cube();
    const whole = Int16Array.from(geometry.attributes.position.array, (value) => value * 32767);
    const mesh = new Mesh(geometry.setAttribute('position', new BufferAttribute(whole, 3, true)));
    mesh.applyMatrix4(place);
    return mesh;
  },
  'not indexed': () => new Mesh(cube().toNonIndexed().applyMatrix4(place)),
};

/** Walks 100 m over level ground through the origin, and expects to pass from one collider to another. */
function expectStraightWalk(sim: Simulation) {
  const hero = sim.spawn({
    position: vector(-30, 0, -41),
    controller: { groundedMovementSharpness: Infinity },
  });
  hero.control.move.set(0.6, 0, 0.8);
  const floors = new Set();
  run(sim, 10, () => floors.add(hero.controller.ground.collider));
  expect(hero.transform.position.distanceTo(vector(30, 0, 39))).toBeLessThan(1e-3);
  expect([floors.size > 1, floors.has(null)]).toEqual([true, false]);
}

describe('addLevel', () => {
  it.each(Object.keys(BLOCKS))('makes a solid of a mesh that is %s', async (name) => {
    const sim = await simulate();
    sim.addLevel(BLOCKS[name]());
    const [onTop, inside, beside] = [vector(11.9, 5, 1.9), vector(10, 1.2, 0), vector(12.4, 5, 0)].map(
      (position) => sim.spawn({ position }).transform.position,
    );
    sim.step();
    expect(
      Math.max(Math.abs(inside.x - 10) - 2.29, Math.abs(inside.z) - 2.29, inside.y - 3.99),
    ).toBeGreaterThan(0);
    run(sim, 1);
    expect(onTop.y).toBeCloseTo(4, 5);
    expect(beside.y).toBeLessThan(-5);
  });

  it('keeps a character in a room that is drawn from inside', async () => {
    const sim = await simulate();
    sim.addLevel(new Mesh(new BoxGeometry(4, 4, 4), new MeshBasicMaterial({ side: BackSide })));
    const hero = sim.spawn({ position: vector(0, -1, 0) });
    run(sim, 1);
    expect(hero.transform.position.distanceTo(vector(0, -2, 0))).toBeLessThan(1e-5);
  });

  it('merges a thousand meshes into a few colliders, and takes them out again', async () => {
    const sim = await simulate();
    const town = new Group();
    for (let at = 0; at < 1000; at++)
      town.add(
        new Mesh(cube())
          .translateX(at % 40)
          .translateZ(at / 40)
          .translateY(-1),
      );
    const level = sim.addLevel(town);
    const hero = sim.spawn({ position: vector(5, 0, 5) });
    sim.step();
    expect(level.colliders.length).toBeLessThan(5);
    expect(level.colliders).toContain(hero.controller.ground.collider);
    level.remove();
    level.remove();
    sim.step();
    expect([hero.controller.grounded, sim.physics.colliders.len()]).toEqual([false, 1]);
  });

  it.each([
    ['side by side', 2, false],
    ['instanced over 4 km', 40, true],
  ] as const)(
    'makes a few colliders of 10,000 tiles %s, with no seam to walk into',
    async (_, size, instanced) => {
      const sim = await simulate();
      const tile = new BoxGeometry(size, 1, size);
      const instances = new InstancedMesh(tile, undefined, 10_000);
      const level = instanced ? instances : new Group();
      for (let at = 0; at < 10_000; at++) {
        const matrix = new Matrix4().setPosition(
          ((at % 100) - 49.5) * size,
          -0.5,
          (Math.floor(at / 100) - 49.5) * size,
        );
        if (instanced) instances.setMatrixAt(at, matrix);
        else level.add(new Mesh(tile)).children[at].applyMatrix4(matrix);
      }
      expect(sim.addLevel(level).colliders.length).toBeLessThanOrEqual(16);
      expectStraightWalk(sim);
    },
  );

  it('divides one very large mesh, with no seam to walk into', async () => {
    const sim = await simulate();
    const { colliders } = sim.addLevel(new Mesh(new PlaneGeometry(140, 140, 140, 140).rotateX(-Math.PI / 2)));
    expect(colliders.reduce((corners, collider) => corners + collider.indices()!.length, 0)).toBe(
      140 * 140 * 6,
    );
    expectStraightWalk(sim);
  });

  it('leaves out what its filter refuses', async () => {
    const sim = await simulate();
    const grass = new Mesh(cube());
    sim.addLevel(new Group().add(grass, new Mesh(cube()).translateY(-2)), {
      filter: (mesh) => mesh !== grass,
    });
    const hero = sim.spawn({ position: vector(0, 2, 0) });
    run(sim, 1);
    expect(hero.transform.position.y).toBeCloseTo(-1, 5);
  });

  it('names what is wrong with a bad level, and adds none of it', async () => {
    const sim = await simulate();
    const broken = Object.assign(new Mesh(cube()).translateX(NaN), { name: 'Tower' });
    expect(() => sim.addLevel(new Group().add(new Mesh(cube()), broken))).toThrow('"Tower"');
    expect(() => sim.addLevel(new Group())).toThrow('no triangles');
    expect(() => sim.addLevel({ scene: new Group() } as never)).toThrow('gltf.scene');
    expect(sim.physics.colliders.len()).toBe(0);
  });
});

describeCorpusLevels({ walks: 4, ticks: 500 });
