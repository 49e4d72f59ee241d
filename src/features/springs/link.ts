import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Spring } from './definition.js';
import type { Shape } from './shape.js';

/** In seconds. VRM's settings mean what they do at 60 frames a second, so that is the step at any frame rate. */
export const STEP = 1 / 60;

/** What all the links of a character go by in one step. */
export interface Step {
  /** Of a whole step. A part of one is only drawn, and the next step starts from the last whole one again. */
  share: number;
  /** Of the model. */
  scale: number;
  /** From +Y to the character's up. */
  readonly tilt: Quaternion;
  /** The character's, in m/s. */
  readonly velocity: Vector3;
}

/** A node's world matrix, with its inverse. */
export interface Space {
  readonly world: Matrix4;
  readonly inverse: Matrix4;
}

const head = /* @__PURE__ */ new Vector3();
const bone = /* @__PURE__ */ new Vector3();
const measured = /* @__PURE__ */ new Vector3();
const next = /* @__PURE__ */ new Vector3();
const pull = /* @__PURE__ */ new Vector3();
const toLocal = /* @__PURE__ */ new Matrix4();

/**
 * One character's state of one spring: a Verlet particle at the tail of the bone. Its sums are written out, since
 * engines allocate to pass a fraction to or from a call that they have not inlined.
 */
export class Link {
  /** The turn that it adds to the pose, in the node's own space. */
  readonly bend = new Quaternion();
  /** The same, at the last whole step. */
  readonly lastBend = new Quaternion();
  /** The tail at the last two steps, in the centre's space if there is one, and else in the world's. */
  private readonly tail = new Vector3();
  private readonly lastTail = new Vector3();
  private readonly axis: Vector3;

  /** `shapes` has one for each of the spring's contacts. */
  constructor(
    private readonly spring: Spring,
    private readonly shapes: readonly Shape[],
    private readonly center: Space | undefined,
  ) {
    this.axis = spring.tail.clone().normalize();
  }

  /** Starts afresh from where the bent node is, moving as its character does. */
  restart(world: Matrix4, { velocity }: Step): void {
    const { tail, lastTail, center } = this;
    this.lastBend.copy(this.bend);
    tail.copy(this.spring.tail).applyMatrix4(world);
    if (center) lastTail.copy(tail.applyMatrix4(center.inverse));
    else lastTail.copy(tail).addScaledVector(velocity, -STEP);
  }

  /** Sets `bend`. `posed` is the node's world matrix without it, and `unswung` with every `lastBend`. */
  swing(posed: Matrix4, unswung: Matrix4, step: Step): void {
    const { spring, shapes, center, tail, lastTail } = this;
    head.setFromMatrixPosition(posed);
    bone.copy(spring.tail).applyMatrix4(posed).sub(head);
    if (spring.measuresLate) measured.copy(spring.tail).applyMatrix4(unswung).sub(head);
    else measured.copy(bone);
    this.move(step);
    keepLength();
    for (let index = 0; index < shapes.length; index++)
      if (shapes[index].push(next, spring.contacts[index])) keepLength();

    if (!this.aim(posed)) return this.restart(posed, step);
    if (step.share < 1) return;
    this.lastBend.copy(this.bend);
    lastTail.copy(tail);
    tail.copy(center ? next.applyMatrix4(center.inverse) : next);
  }

  /** Sets `next` to where inertia, stiffness and gravity take the tail. */
  private move({ share, scale, tilt }: Step): void {
    const { spring, center, tail, lastTail } = this;
    const { stiffness, drag, gravity } = spring.settings;
    const kept = (1 - drag) * share;
    next.x = tail.x + (tail.x - lastTail.x) * kept;
    next.y = tail.y + (tail.y - lastTail.y) * kept;
    next.z = tail.z + (tail.z - lastTail.z) * kept;
    if (center) next.applyMatrix4(center.world);
    pull.copy(spring.gravityDirection).applyQuaternion(tilt);
    const strength = spring.scale * scale * share * STEP;
    const straighten = stiffness / Math.sqrt(bone.x * bone.x + bone.y * bone.y + bone.z * bone.z);
    next.x += (bone.x * straighten + pull.x * gravity) * strength;
    next.y += (bone.y * straighten + pull.y * gravity) * strength;
    next.z += (bone.z * straighten + pull.z * gravity) * strength;
  }

  /** Bends the bone toward `next`. Returns false if a pose has shrunk it to nothing, so that it has no direction. */
  private aim(posed: Matrix4): boolean {
    const { x, y, z } = pull.copy(next).applyMatrix4(toLocal.copy(posed).invert());
    const length = Math.sqrt(x * x + y * y + z * z);
    const hasDirection = length > 0 && length < Infinity;
    if (!hasDirection) pull.copy(this.axis);
    else {
      pull.x /= length;
      pull.y /= length;
      pull.z /= length;
    }
    this.bend.setFromUnitVectors(this.axis, pull);
    return hasDirection;
  }
}

/** Puts `next` as far from the head as the bone is long. */
function keepLength(): void {
  const { x, y, z } = next.sub(head);
  const wanted = measured.x * measured.x + measured.y * measured.y + measured.z * measured.z;
  const stretch = Math.sqrt(wanted / (x * x + y * y + z * z));
  next.x = head.x + x * stretch;
  next.y = head.y + y * stretch;
  next.z = head.z + z * stretch;
}
