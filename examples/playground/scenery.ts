import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Triple } from '../shared/shapes.js';

const TREES: Triple[] = [
  [7.5, 2, 17],
  [10, 2, 17.2],
  [15, 2, 17],
  [-5, 5, 17.2],
  [18, 0, 20],
  [-9, 0, 20.3],
  [-12.5, 0, 20.6],
  [18.3, 0, 7],
  [-18.3, 0, 3],
  [-18, 0, 9],
  [18, 0, -14],
  [3, 0, -14.3],
  [-2, 0, -14],
];

function merged(parts: THREE.BufferGeometry[], color: number, emissive = 0): THREE.Mesh {
  const material = new THREE.MeshLambertMaterial({ color, emissive, flatShading: true });
  return new THREE.Mesh(mergeGeometries(parts), material);
}

/** `count` things round the island, each `radius` or a little more away. */
function around(
  count: number,
  radius: number,
  make: (size: number) => THREE.BufferGeometry,
): THREE.BufferGeometry[] {
  return Array.from({ length: count }, (_, index) => {
    const size = 0.6 + 0.4 * Math.sin(index * 12.9) ** 2;
    const distance = radius * (1 + 0.3 * Math.sin(index * 4.7) ** 2);
    return make(size)
      .translate(distance, 0, 0)
      .rotateY((2 * Math.PI * index) / count + size);
  });
}

/** Trunks belong in the level, where they are solid. */
export function createTrunks(): THREE.Mesh {
  const trunks = merged(
    TREES.map(([x, y, z]) => new THREE.CylinderGeometry(0.14, 0.22, 2.6, 6).translate(x, y + 1.3, z)),
    0x8a5a3a,
  );
  trunks.castShadow = true;
  return trunks;
}

/** What is only looked at: leaves, sea, hills and clouds. */
export function createScenery(): THREE.Group {
  const crowns = TREES.flatMap(([x, y, z]) => [
    new THREE.IcosahedronGeometry(1.15).rotateY(x).translate(x, y + 3, z),
    new THREE.IcosahedronGeometry(0.75).rotateX(z).translate(x + 0.3, y + 4, z - 0.2),
  ]);
  const leaves = merged(crowns, 0x6dbb55);
  leaves.castShadow = true;
  const sea = merged([new THREE.CircleGeometry(190, 24).rotateX(-Math.PI / 2).translate(0, -4, 0)], 0x3fb4d8);
  const hill = (size: number): THREE.BufferGeometry =>
    new THREE.IcosahedronGeometry(24 * size, 1).scale(1, 0.75 * size, 1.3).translate(0, -7, 0);
  const cloud = (size: number): THREE.BufferGeometry =>
    mergeGeometries(
      [-1, 0, 1].map((puff) =>
        new THREE.IcosahedronGeometry(puff ? 3.4 : 5, 1).translate(0, puff ? -0.8 : 0, 5.5 * puff),
      ),
    )
      .scale(size, 0.6 * size, 1.2 * size)
      .translate(0, 6 + 22 * size, 0);
  const clouds = merged(around(13, 105, cloud), 0x999999, 0xc9d3e0);
  (clouds.material as THREE.MeshLambertMaterial).fog = false;
  return new THREE.Group().add(leaves, sea, merged(around(15, 95, hill), 0x6fb07a), clouds);
}
