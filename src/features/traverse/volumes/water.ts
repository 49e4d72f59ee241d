import { Box3, Vector3, type Object3D, type Vector3Like } from 'three';
import { checkNumber, checkOptionNames, checkVector, type App } from '../../../core/index.js';
import { Placement, trianglesOf, type VolumeOptions } from './volume.js';

/** The options of `addWater`. */
export interface WaterOptions extends VolumeOptions {
  /** The water's own velocity, in m/s in world space. Default none. */
  current?: Vector3Like;
  /** How far down it goes from its top, in metres. Default: to the bottom of its box, or without end for a flat surface. */
  depth?: number;
}

/** Water that `addWater` has made. */
export interface Water {
  /** In m/s, in world space. Change it at any time. It is not saved. */
  readonly current: Vector3;
  /** Drains it. It is safe to repeat. */
  remove(): void;
}

/** In metres. A thinner box is a surface. */
const FLAT = 0.02;
const AXES = ['x', 'y', 'z'] as const;

const origin = /* @__PURE__ */ new Vector3();
const direction = /* @__PURE__ */ new Vector3();

/** An object's box, in its own axes, full of water. */
export class WaterVolume {
  readonly placement: Placement;
  readonly current = new Vector3();
  private readonly box = new Box3();
  private readonly depth: number | undefined;

  constructor(app: App, object3d: Object3D, options: WaterOptions) {
    checkOptionNames('addWater()', options, ['current', 'depth', 'body']);
    if (options.current !== undefined)
      this.current.copy(checkVector('The option "current"', options.current));
    if (options.depth !== undefined) this.depth = checkNumber('The option "depth"', options.depth, 0);
    const triangles = trianglesOf('addWater', object3d);
    this.placement = new Placement(app, object3d, options.body);
    const toLocal = object3d.matrixWorld.clone().invert();
    for (const { a, b, c } of triangles)
      for (const corner of [a, b, c]) this.box.expandByPoint(corner.applyMatrix4(toLocal));
  }

  /** How far under the surface `feet` are, in metres. It is 0 unless a body of `height` that stands there is in it. */
  depthAt(feet: Vector3, up: Vector3, height: number): number {
    const { box, placement } = this;
    origin.copy(feet).applyMatrix4(placement.inverse);
    direction.copy(feet).add(up).applyMatrix4(placement.inverse).sub(origin);
    let [bottom, top] = [-Infinity, Infinity];
    for (const axis of AXES) {
      const low = (box.min[axis] - origin[axis]) / direction[axis];
      const high = (box.max[axis] - origin[axis]) / direction[axis];
      bottom = Math.max(bottom, Math.min(low, high));
      top = Math.min(top, Math.max(low, high));
    }
    if (!(top >= bottom && top > 0)) return 0;
    const depth = this.depth ?? (top - bottom < FLAT ? Infinity : top - bottom);
    return top - depth < height / 2 ? top : 0;
  }
}
