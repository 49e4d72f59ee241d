import type { Collider, World } from '@dimforge/rapier3d-compat';
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture,
  type Vector3,
} from 'three';
import type { RapierModule } from '../index.js';

/** In metres from the middle: where the solid floor ends, and where the part of it that is drawn does. */
const SOLID_REACH = 1000;
const DRAWN_REACH = 200;
/** In metres: two tiles, after which the pattern repeats. */
const PATTERN = 2;
/** In texels. */
const TILE = 64;

/** Tiles a metre wide, against which a sliding foot shows. */
function createTiles(): Texture {
  const size = 2 * TILE;
  const pixels = new Uint8Array(4 * size * size).fill(255);
  for (let texel = 0; texel < size * size; texel++) {
    const [x, y] = [texel % size, Math.floor(texel / size)];
    const isSeam = x % TILE === 0 || y % TILE === 0;
    pixels.fill(isSeam ? 205 : x < TILE === y < TILE ? 255 : 234, 4 * texel, 4 * texel + 3);
  }
  const tiles = new DataTexture(pixels, size, size);
  tiles.repeat.setScalar((2 * DRAWN_REACH) / PATTERN);
  return Object.assign(tiles, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

/** A solid floor at y = 0. Only the part round the camera is drawn, since huge triangles lose their depth. */
export class Floor {
  readonly mesh = new Mesh(
    new PlaneGeometry(2 * DRAWN_REACH, 2 * DRAWN_REACH, 20, 20).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: 0xb9c7b0, map: createTiles() }),
  );
  private readonly collider: Collider;

  constructor(
    private readonly physics: World,
    { ColliderDesc }: RapierModule,
  ) {
    this.mesh.name = 'floor';
    this.mesh.receiveShadow = true;
    this.collider = physics.createCollider(
      ColliderDesc.cuboid(SOLID_REACH, 1, SOLID_REACH).setTranslation(0, -1, 0),
    );
  }

  /** Moves by whole patterns, so that the tiles seem to stand still. */
  centreOn({ x, z }: Vector3): void {
    const { position, scale } = this.mesh;
    const step = PATTERN * scale.x;
    const farthest = Math.max(0, SOLID_REACH - DRAWN_REACH * scale.x);
    position.x = step * Math.round(MathUtils.clamp(x, -farthest, farthest) / step);
    position.z = step * Math.round(MathUtils.clamp(z, -farthest, farthest) / step);
  }

  removeCollider(): void {
    if (this.collider.isValid()) this.physics.removeCollider(this.collider, true);
  }

  disposeMesh(): void {
    const { geometry, material } = this.mesh.removeFromParent();
    for (const resource of [geometry, material, material.map]) resource?.dispose();
  }
}
