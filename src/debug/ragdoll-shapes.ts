import { ShapeType, type Collider } from '@dimforge/rapier3d-compat';
import { Color, Quaternion, Vector3 } from 'three';
import type { Ragdoll } from '../index.js';
import type { Lines } from './lines.js';

const STRONG = /* @__PURE__ */ new Color(0x00b8ff);
const LIMP = /* @__PURE__ */ new Color(0xff5a00);
const LINK = /* @__PURE__ */ new Color(0xffe020);
const AXES = [0xff2a2a, 0x22ff77, 0x2a6bff];

const SEGMENTS = 12;
/** Of the character's height: the length of a joint's axes. */
const AXIS_LENGTH = 0.04;

const origin = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const half = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();
const tint = /* @__PURE__ */ new Color();

/** Adds `point`, which is in the frame of `origin` and `rotation`. */
function addPoint(lines: Lines): void {
  lines.vertex(point.applyQuaternion(rotation).add(origin), tint);
}

function drawBox(lines: Lines, collider: Collider): void {
  half.copy(collider.halfExtents()!).addScalar(collider.roundRadius() ?? 0);
  for (let axis = 0; axis < 3; axis++) {
    for (let end = 0; end < 8; end++) {
      for (let bit = 0; bit < 3; bit++) point.setComponent((axis + bit) % 3, (end >> bit) & 1 ? 1 : -1);
      point.multiply(half);
      addPoint(lines);
    }
  }
}

/** Two outlines at right angles, and a ring where each cap begins. */
function drawCapsule(lines: Lines, collider: Collider): void {
  const [radius, halfHeight] = [collider.radius(), collider.halfHeight()];
  for (const side of [1, -1]) {
    for (let end = 0; end < 2 * SEGMENTS; end++) {
      const angle = (2 * Math.PI * Math.ceil(end / 2)) / SEGMENTS;
      point.set(radius * Math.cos(angle), side * halfHeight, radius * Math.sin(angle));
      addPoint(lines);
    }
    for (const axis of [0, 2]) {
      for (let end = 0; end < SEGMENTS + 2; end++) {
        const step = Math.ceil(end / 2);
        const angle = (2 * Math.PI * Math.min(step, SEGMENTS / 2)) / SEGMENTS;
        const height = step > SEGMENTS / 2 ? -halfHeight : halfHeight + radius * Math.sin(angle);
        point.set(0, side * height, 0).setComponent(axis, side * radius * Math.cos(angle));
        addPoint(lines);
      }
    }
  }
}

/** Each limb's collider at the last tick, from blue at full strength to orange when limp. */
export function drawLimbs(lines: Lines, { limbs, settings, state }: Ragdoll): void {
  const overall = state === 'fallen' ? settings.fallenStrength : settings.strength;
  for (const { collider, strength } of limbs) {
    if (!collider?.isValid()) continue;
    origin.copy(collider.translation());
    rotation.copy(collider.rotation());
    tint.lerpColors(LIMP, STRONG, overall * strength);
    if (collider.shapeType() === ShapeType.Capsule) drawCapsule(lines, collider);
    else drawBox(lines, collider);
  }
}

/** The axes of each joint at the last tick, and a line to the joint that it hangs from. */
export function drawJoints(lines: Lines, { limbs }: Ragdoll, height: number): void {
  for (const { body, parent } of limbs) {
    if (!body?.isValid() || !parent?.body?.isValid()) continue;
    origin.copy(body.translation());
    rotation.copy(body.rotation());
    lines.segment(parent.body.translation(), origin, LINK);
    AXES.forEach((color, axis) => {
      lines.vertex(origin, tint.set(color));
      point.set(0, 0, 0).setComponent(axis, AXIS_LENGTH * height);
      addPoint(lines);
    });
  }
}
