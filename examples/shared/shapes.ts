import * as THREE from 'three';

export type Triple = [x: number, y: number, z: number];

/** Two metres of tiles, which make any slide of a foot plain to see. */
function createTiles(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 256 });
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#d2d2d2';
  pen.fillRect(0, 0, 256, 256);
  for (const column of [0, 1]) {
    for (const row of [0, 1]) {
      pen.fillStyle = column === row ? '#ffffff' : '#f0f0f0';
      pen.fillRect(column * 128 + 1, row * 128 + 1, 126, 126);
    }
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.anisotropy = 4;
  return texture;
}

// A server builds levels too, and has no canvas.
const map = typeof document === 'undefined' ? null : createTiles();
const tiled = (color: number): THREE.Material => new THREE.MeshLambertMaterial({ color, map });

/** Colour says what a thing does: orange is climbed, yellow moves, and blue is in the way. */
export const PAINT = {
  ground: tiled(0xe6dfd0),
  wall: tiled(0x86a9d6),
  climb: tiled(0xf79a5b),
  moving: tiled(0xf7c843),
  lawn: tiled(0x8fd070),
};

/** A mesh with shadows, whose tiles are a metre wide on every face. */
export function solid(geometry: THREE.BufferGeometry, material: THREE.Material): THREE.Mesh {
  const { position, normal, uv } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = [position.getX(vertex) / 2, position.getY(vertex) / 2, position.getZ(vertex) / 2];
    if (Math.abs(normal.getY(vertex)) > 0.5) uv.setXY(vertex, x, z);
    else uv.setXY(vertex, Math.abs(normal.getX(vertex)) > 0.7 ? z : x, y);
  }
  const mesh = new THREE.Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** A box between two corners. */
export function block(min: Triple, max: Triple, material = PAINT.wall): THREE.Mesh {
  const [from, to] = [new THREE.Vector3(...min), new THREE.Vector3(...max)];
  const geometry = new THREE.BoxGeometry(...to.clone().sub(from).toArray());
  return solid(geometry.translate(...from.lerp(to, 0.5).toArray()), material);
}

/** A wedge between two corners, which rises toward +Z. */
export function ramp(min: Triple, max: Triple, material = PAINT.climb): THREE.Mesh {
  const side = new THREE.Shape().moveTo(min[2], min[1]).lineTo(max[2], min[1]).lineTo(max[2], max[1]);
  const geometry = new THREE.ExtrudeGeometry(side, { depth: max[0] - min[0], bevelEnabled: false });
  return solid(geometry.rotateY(-Math.PI / 2).translate(max[0], 0, 0), material);
}

/** A flight between two corners, which rises toward +Z. */
export function stairs(min: Triple, max: Triple, steps: number): THREE.Mesh[] {
  const [rise, run] = [(max[1] - min[1]) / steps, (max[2] - min[2]) / steps];
  return Array.from({ length: steps }, (_, step) =>
    block(
      [min[0], min[1], min[2] + step * run],
      [max[0], min[1] + (step + 1) * rise, min[2] + (step + 1) * run],
      PAINT.climb,
    ),
  );
}
