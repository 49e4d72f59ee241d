import { Frustum, Matrix4, Vector3, type Sphere, type Camera, type DataTexture } from 'three';
import type { Crowd } from './crowd.js';
import { MatrixGrid, roomFor } from './matrix-grid.js';

const toClip = /* @__PURE__ */ new Matrix4();
const frustum = /* @__PURE__ */ new Frustum();

/**
 * The members of a crowd that one pass draws: a camera's, or one face of a light's. It is a texture, since three
 * uploads an attribute only once for all the passes of a render. A member takes four pixels: three rows of its world
 * matrix, and then its tint and the place of its first matrix among the poses.
 */
export class DrawList {
  /** Positions are given from here, which keeps them exact in single precision however far out they are. */
  readonly origin = new Vector3();
  /** The one that was last written. */
  texture: DataTexture | undefined;
  /** Frames since a pass last used it. */
  age = 0;
  private readonly textures: (DataTexture | undefined)[] = [];
  private room = 0;
  /** The slots that the pass sees, and those of them that the texture lists. */
  private seen = new Int32Array(0);
  private seenCount = 0;
  private listed = new Int32Array(0);
  private listedCount = 0;
  private isNewPass = true;
  /** Whether some member in sight has its own nodes, and so may have hidden or changed a mesh. */
  private seesOwnNodes = false;
  private readonly pass = { toClip: new Matrix4(), renderer: undefined as object | undefined, render: -1 };

  /**
   * `isQueued` is for a renderer that draws only once a pass has ended. Parts then cannot take turns with one
   * texture, or with the origin.
   */
  constructor(
    private readonly crowd: Crowd,
    private readonly isQueued: boolean,
  ) {}

  /** Finds the members in a camera's sight, and has any of them posed that level of detail left too long. */
  cull(renderer: object, render: number, camera: Camera): void {
    this.age = 0;
    if (!this.beginPass(renderer, render, camera)) return;
    const { members } = this.crowd;
    this.fit(members.length);
    frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth);
    const { seen } = this;
    // WebGPURenderer draws all the views of such a camera at once.
    const test = 'isArrayCamera' in camera ? isAnywhere : isInFrustum;
    let count = 0;
    this.seesOwnNodes = false;
    for (let slot = 0; slot < members.length; slot++) {
      const member = members[slot];
      if (!this.crowd.shows(member) || !member.isInSight(test)) continue;
      this.seesOwnNodes ||= member.hasOwnMeshes;
      seen[count++] = slot;
    }
    this.seenCount = count;
  }

  /** Lists those in sight that have a part, and returns how many. `isUsual` says whether the asset's is visible. */
  select(part: number, isUsual: boolean): number {
    if (!isUsual && !this.seesOwnNodes) return 0;
    const { seen, listed } = this;
    const { members } = this.crowd;
    let count = 0;
    let hasChanged = this.isNewPass;
    for (let index = 0; index < this.seenCount; index++) {
      const slot = seen[index];
      const hasOwn = this.seesOwnNodes && members[slot].hasOwnMeshes;
      if (!(hasOwn ? members[slot].sharesPart(part) : isUsual)) continue;
      hasChanged ||= count >= this.listedCount || listed[count] !== slot;
      listed[count++] = slot;
    }
    if (hasChanged && count > 0) this.write(count, this.isQueued ? part : 0);
    return count;
  }

  /** Slots have changed, so what was culled no longer holds. */
  forget(): void {
    this.pass.renderer = undefined;
  }

  dispose(): void {
    for (const texture of this.textures.splice(0)) texture?.dispose();
  }

  /** False if it is the pass that was last culled, as it is for every mesh but the first. */
  private beginPass(renderer: object, render: number, camera: Camera): boolean {
    const { pass } = this;
    toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    if (pass.renderer === renderer && pass.render === render && pass.toClip.equals(toClip)) return false;
    pass.renderer = renderer;
    pass.render = render;
    pass.toClip.copy(toClip);
    return (this.isNewPass = true);
  }

  private write(count: number, place: number): void {
    const { listed, origin } = this;
    const { members, layout } = this.crowd;
    const texture = (this.texture = this.textures[place] ??= new MatrixGrid(this.room).createTexture());
    const pixels = texture.image.data as Float32Array;
    if (!this.isQueued) origin.setFromMatrixPosition(members[listed[0]].model.matrixWorld);
    for (let index = 0, at = 0; index < count; index++, at += 16) {
      const { model, tint, slot } = members[listed[index]];
      const world = model.matrixWorld.elements;
      for (let row = 0; row < 3; row++) {
        pixels[at + 4 * row] = world[row];
        pixels[at + 4 * row + 1] = world[row + 4];
        pixels[at + 4 * row + 2] = world[row + 8];
      }
      pixels[at + 3] = world[12] - origin.x;
      pixels[at + 7] = world[13] - origin.y;
      pixels[at + 11] = world[14] - origin.z;
      if (tint) tint.toArray(pixels, at + 12);
      else pixels.fill(1, at + 12, at + 15);
      pixels[at + 15] = slot * layout.matrixCount;
    }
    texture.needsUpdate = true;
    this.listedCount = count;
    this.isNewPass = false;
  }

  private fit(members: number): void {
    const room = roomFor(members, this.room);
    if (room === this.room) return;
    this.dispose();
    this.room = room;
    this.seen = new Int32Array(room);
    this.listed = new Int32Array(room);
  }
}

const isAnywhere = (): boolean => true;

/** As `frustum.intersectsSphere`, in one function, so that no number is boxed between calls. */
function isInFrustum({ center, radius }: Sphere): boolean {
  const { planes } = frustum;
  for (let index = 0; index < 6; index++) {
    const { normal, constant } = planes[index];
    if (normal.x * center.x + normal.y * center.y + normal.z * center.z + constant < -radius) return false;
  }
  return true;
}
