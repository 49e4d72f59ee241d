import { Line3, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../core/index.js';
import type {} from '../attachment/index.js';
import type { HitShape } from './hit-shape.js';

/** In metres for a person. Over a chord this long, a swing of 0.5 m radius strays 2.5 mm from its arc. */
const LONGEST_CHORD = 0.1;
const MOST_CHORDS = 64;

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const matrix = /* @__PURE__ */ new Matrix4();
const offset = /* @__PURE__ */ new Matrix4();
const lines: Line3[] = [];
let joint = 0;

const readJoint = (pose: Pose): Matrix4 => pose.getMatrix(joint, matrix);

/** Where a shape's axis was in the world at a share of the last tick. It samples the pose, and needs no view. */
function sample(shape: HitShape, alpha: number, out: Line3): Line3 {
  const { controller, animator, attachment, characterView, object3d } = shape.entity;
  const { model } = characterView!;
  controller.interpolate(alpha, position, rotation);
  if (attachment) rotation.premultiply(attachment.tilt);
  matrix
    .compose(position, rotation, object3d.scale)
    .multiply(offset.compose(model.position, model.quaternion, model.scale));
  joint = shape.joint;
  return out.set(shape.ends[0], shape.ends[1]).applyMatrix4(animator.readPose(readJoint, alpha, matrix));
}

/** How far the faster end of an axis goes from one place to the next. */
export function travelBetween(a: Line3, b: Line3): number {
  return Math.max(a.start.distanceTo(b.start), a.end.distanceTo(b.end));
}

function sampleEvenly(shape: HitShape, from: number, to: number, chords: number): number {
  let travel = 0;
  for (let index = 0; index <= chords; index++) {
    sample(shape, MathUtils.lerp(from, to, index / chords), (lines[index] ??= new Line3()));
    if (index > 0) travel = Math.max(travel, travelBetween(lines[index - 1], lines[index]));
  }
  return travel;
}

/** The places of a shape's axis, at even steps between two shares of the last tick. Each trace reuses them. */
export class Arc {
  readonly lines: readonly Line3[] = lines;
  /** One fewer than the places. */
  chords = 0;

  trace(shape: HitShape, from: number, to: number): this {
    const longest = LONGEST_CHORD * shape.entity.controller.sizeFactor;
    // Three chords, since a swing that comes back within the tick would seem not to move.
    const travel = sampleEvenly(shape, from, to, (this.chords = 3));
    if (travel > longest)
      sampleEvenly(shape, from, to, (this.chords = Math.min(Math.ceil((3 * travel) / longest), MOST_CHORDS)));
    return this;
  }
}
