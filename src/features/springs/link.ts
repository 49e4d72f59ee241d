import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Spring } from './definition.js';
import type { Shape } from './shape.js';

/** In seconds. VRM's settings mean what they do at 60 frames a second, so that is the step at any frame rate. */
export const STEP = 1 / 60;
/** In metres. A bone that a pose has shrunk below this has no direction. */
const SHORTEST = 1e-6;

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
const next = /* @__PURE__ */ new Vector3();
const pull = /* @__PURE__ */ new Vector3();
const toLocal = /* @__PURE__ */ new Matrix4();

/** One character's state of one spring: a Verlet particle at the tail of the bone. */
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
    const { stiffness, drag, gravity } = spring.settings;
    head.setFromMatrixPosition(posed);
    const trueLength = bone.copy(spring.tail).applyMatrix4(posed).sub(head).length();
    const length = spring.measuresLate
      ? next.copy(spring.tail).applyMatrix4(unswung).distanceTo(head)
      : trueLength;
    const strength = spring.scale * step.scale * step.share * STEP;
    next
      .subVectors(tail, lastTail)
      .multiplyScalar((1 - drag) * step.share)
      .add(tail);
    if (center) next.applyMatrix4(center.world);
    next.addScaledVector(bone, (stiffness * strength) / trueLength);
    if (gravity !== 0)
      next.addScaledVector(pull.copy(spring.gravityDirection).applyQuaternion(step.tilt), gravity * strength);
    next.sub(head).setLength(length).add(head);
    for (let index = 0; index < shapes.length; index++)
      if (shapes[index].push(next, spring.contacts[index])) next.sub(head).setLength(length).add(head);

    pull.copy(next).applyMatrix4(toLocal.copy(posed).invert()).normalize();
    if (!(trueLength > SHORTEST && pull.lengthSq() > 0.5)) {
      this.bend.identity();
      return this.restart(posed, step);
    }
    this.bend.setFromUnitVectors(this.axis, pull);
    if (step.share < 1) return;
    this.lastBend.copy(this.bend);
    lastTail.copy(tail);
    tail.copy(center ? next.applyMatrix4(center.inverse) : next);
  }
}
