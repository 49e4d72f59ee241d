import { Color, MathUtils, Vector3, type Object3D } from 'three';
import type { World } from '@dimforge/rapier3d-compat';
import type { Capsule, Controller, Entity } from '../index.js';
import type { Lines } from './lines.js';

const GROUNDED = /* @__PURE__ */ new Color(0x22ff77);
const AIRBORNE = /* @__PURE__ */ new Color(0xffe020);
const CONTACT = /* @__PURE__ */ new Color(0xff2a2a);
const NORMAL = /* @__PURE__ */ new Color(0x2a6bff);
const BONE = /* @__PURE__ */ new Color(0xffffff);
const JOINT = /* @__PURE__ */ new Color(0xb44dff);

const SEGMENTS = 24;
/** In capsule radii. */
const ARROW_LENGTH = 2;
const CROSS_SIZE = 0.25;

const feet = /* @__PURE__ */ new Vector3();
const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const tint = /* @__PURE__ */ new Color();

/** The capsule where the character is drawn, green on the ground and yellow in the air, with a spoke ahead. */
export function drawCapsule(lines: Lines, { controller, transform, object3d }: Capsule & Entity): void {
  const { radius, height, crouchHeight } = controller.settings;
  const top = (controller.crouching ? MathUtils.clamp(crouchHeight, 2 * radius, height) : height) - radius;
  const color = controller.grounded ? GROUNDED : AIRBORNE;
  if (object3d) object3d.getWorldPosition(feet);
  else feet.copy(transform.position);
  const vertex = (x: number, y: number, z: number): void =>
    lines.vertex(to.set(x, y, z).applyQuaternion(transform.rotation).add(feet), color);

  for (let end = 0; end < 2 * SEGMENTS; end++) {
    const angle = (2 * Math.PI * Math.ceil(end / 2)) / SEGMENTS;
    vertex(radius * Math.cos(angle), radius, radius * Math.sin(angle));
  }
  for (let end = 0; end < 2 * SEGMENTS; end++) {
    const angle = (2 * Math.PI * Math.ceil(end / 2)) / SEGMENTS;
    vertex(radius * Math.cos(angle), top, radius * Math.sin(angle));
  }
  for (let quarter = 0; quarter < 4; quarter++) {
    const x = radius * Math.cos((quarter * Math.PI) / 2);
    const z = radius * Math.sin((quarter * Math.PI) / 2);
    // From pole to pole. The equator comes twice, once for each cap, and the side lies between the two.
    for (let end = 0; end < SEGMENTS + 2; end++) {
      const step = Math.ceil(end / 2);
      const isUpper = step > SEGMENTS / 4;
      const angle = (2 * Math.PI * (isUpper ? step - 1 : step)) / SEGMENTS;
      vertex(x * Math.sin(angle), (isUpper ? top : radius) - radius * Math.cos(angle), z * Math.sin(angle));
    }
  }
  // A long body, as its outline from above.
  const { front, back } = controller.settings;
  for (let end = 0; end < 2 * SEGMENTS && front + back > 0; end++) {
    const angle = (2 * Math.PI * (Math.ceil(end / 2) + 0.5)) / SEGMENTS;
    const centre = Math.sin(angle) > 0 ? Math.max(front - radius, 0) : -Math.max(back - radius, 0);
    vertex(radius * Math.cos(angle), (radius + top) / 2, centre + radius * Math.sin(angle));
  }
  vertex(0, radius, 0);
  vertex(0, radius, ARROW_LENGTH * radius);
}

function drawNormal(lines: Lines, point: Vector3, normal: Vector3, radius: number, color: Color): void {
  lines.segment(point, to.copy(point).addScaledVector(normal, ARROW_LENGTH * radius), color);
  for (let axis = 0; axis < 3; axis++) {
    from.copy(point).setComponent(axis, point.getComponent(axis) - CROSS_SIZE * radius);
    to.copy(point).setComponent(axis, point.getComponent(axis) + CROSS_SIZE * radius);
    lines.segment(from, to, color);
  }
}

export function drawContacts(lines: Lines, { contacts, settings }: Controller): void {
  for (const { point, normal } of contacts) drawNormal(lines, point, normal, settings.radius, CONTACT);
}

export function drawGroundNormal(lines: Lines, { grounded, ground, settings }: Controller): void {
  if (grounded) drawNormal(lines, ground.point, ground.normal, settings.radius, NORMAL);
}

export function drawSkeleton(lines: Lines, model: Object3D): void {
  model.updateWorldMatrix(true, true);
  model.traverse((node) => {
    if (!('isBone' in node) || !node.parent || !('isBone' in node.parent)) return;
    lines.vertex(from.setFromMatrixPosition(node.parent.matrixWorld), JOINT);
    lines.vertex(to.setFromMatrixPosition(node.matrixWorld), BONE);
  });
}

export function drawColliders(lines: Lines, physics: World): void {
  const { vertices, colors } = physics.debugRender();
  for (let vertex = 0; vertex < vertices.length / 3; vertex++) {
    lines.vertex(to.fromArray(vertices, 3 * vertex), tint.fromArray(colors, 4 * vertex));
  }
}
