import { Matrix4, Quaternion, Vector3, type Object3D, type Vector3Like } from 'three';
import { checkOptionNames, checkVector, type App } from '../../../core/index.js';
import { findRungs, type Rungs } from '../ladder/find-rungs.js';
import { Placement, trianglesOf, type VolumeOptions } from './volume.js';

/** The options of `addLadder`. */
export interface LadderOptions extends VolumeOptions {
  /** The way that it is climbed, in world space, where gravity is not down. Default +Y. */
  up?: Vector3Like;
}

/** A ladder that `addLadder` has made. */
export interface Ladder {
  /** Whoever is on it falls. It is safe to repeat. */
  remove(): void;
}

/** In metres. */
const SHORTEST = 0.2;

const scale = /* @__PURE__ */ new Vector3();

/** A ladder's rungs, in a frame that moves and turns with its object. */
export class LadderVolume {
  readonly placement: Placement;
  readonly rows: Rungs[];

  constructor(app: App, object3d: Object3D, options: LadderOptions) {
    checkOptionNames('addLadder()', options, ['up', 'body']);
    const up = new Vector3().copy(checkVector('The option "up"', options.up ?? { x: 0, y: 1, z: 0 }));
    if (up.lengthSq() === 0) throw new RangeError('The option "up" has no length. Give a direction.');
    const triangles = trianglesOf('addLadder', object3d);
    this.placement = new Placement(app, object3d, options.body);
    const [position, rotation] = [new Vector3(), new Quaternion()];
    object3d.matrixWorld.decompose(position, rotation, scale);
    const toLocal = new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position).invert();
    for (const { a, b, c } of triangles) for (const corner of [a, b, c]) corner.applyMatrix4(toLocal);
    this.rows = findRungs(triangles, up.normalize().applyQuaternion(rotation.invert()));
    const [{ spacing, tops }] = this.rows;
    if (!(spacing * tops.length >= SHORTEST))
      throw new Error(
        `addLadder() got an object that is under ${SHORTEST} m tall. Stand it up, or give the option "up".`,
      );
  }

  readFrame(position: Vector3, rotation: Quaternion): void {
    this.placement.matrix.decompose(position, rotation, scale);
    rotation.normalize();
  }
}
