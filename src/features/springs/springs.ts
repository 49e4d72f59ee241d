import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Character, Pose } from '../../core/index.js';
import type { Spring } from './definition.js';
import { STEP, type Step } from './link.js';
import { createParts, type Part } from './part.js';

/** In seconds. A longer gap between two poses is no motion to follow: the character was not being drawn. */
const LONGEST_GAP = 0.3;
/** In steps. It keeps rounding from splitting a frame of exactly one. */
const TOLERANCE = 1e-6;
const UP = /* @__PURE__ */ new Vector3(0, 1, 0);

const position = /* @__PURE__ */ new Vector3();
const shift = /* @__PURE__ */ new Matrix4();

/** Swings one character's springs. */
export class Springs {
  private readonly parts: readonly Part[];
  private readonly step: Step = { share: 1, scale: 1, tilt: new Quaternion(), velocity: new Vector3() };
  private readonly lastPosition = new Vector3();
  /** The share of a step that had passed since the last whole one, at the last pose. */
  private lead = 0;
  private isStarted = false;

  constructor(
    private readonly entity: Character,
    springs: readonly Spring[],
  ) {
    this.parts = createParts(entity, springs);
  }

  /** Bends the pose by `weight`. `seconds` is the simulated time since the last call. */
  apply(pose: Pose, weight: number, seconds: number): void {
    const { parts, step } = this;
    if (weight === 0 && !this.isStarted) return;
    const { velocity, baseVelocity, grounded, up } = this.entity.controller;
    step.scale = pose.modelMatrix.getMaxScaleOnAxis();
    step.tilt.setFromUnitVectors(UP, up);
    step.velocity.copy(velocity);
    if (grounded) step.velocity.add(baseVelocity);
    for (let index = 0; index < parts.length; index++) parts[index].read(pose, step);

    const elapsed = seconds <= LONGEST_GAP ? seconds : 0;
    if (this.hasJumped(pose, elapsed) || pose.cut || !this.isStarted || elapsed < seconds)
      this.restart(elapsed);
    if (elapsed > 0) this.advance(elapsed / STEP);
    for (let index = 0; index < parts.length; index++) parts[index].write(pose, weight);
    this.isStarted = weight > 0;
  }

  /** Whether the model was moved with no teleport: by its own height more than its speed explains. */
  private hasJumped({ modelMatrix, rig }: Pose, seconds: number): boolean {
    const { lastPosition, step } = this;
    const distance = position.setFromMatrixPosition(modelMatrix).distanceTo(lastPosition);
    lastPosition.copy(position);
    return !(distance <= rig.height * step.scale + step.velocity.length() * seconds);
  }

  /** Keeps the shape that the chains have, and goes on as if the character had come here at its own velocity. */
  private restart(seconds: number): void {
    const { parts, step } = this;
    shift.makeTranslation(position.copy(step.velocity).multiplyScalar(-seconds));
    for (let index = 0; index < parts.length; index++) {
      parts[index].rewind(shift);
      parts[index].place(0);
    }
    for (let index = 0; index < parts.length; index++) parts[index].link?.restart(parts[index].world, step);
    this.lead = 0;
  }

  /** Takes the whole steps that fall in this many, and then a part of one, so that no frame shows an old state. */
  private advance(steps: number): void {
    const { parts, step } = this;
    let reached = -this.lead;
    for (step.share = 1; reached + 1 <= steps + TOLERANCE; reached++) {
      const share = (reached + 1 + TOLERANCE) / steps;
      for (let index = 0; index < parts.length; index++) parts[index].place(share, step);
    }
    step.share = this.lead = steps - reached > TOLERANCE ? steps - reached : 0;
    for (let index = 0; step.share > 0 && index < parts.length; index++) parts[index].place(1, step);
  }
}
