import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';

const position = /* @__PURE__ */ new Vector3();

/** A navmesh's own space is the world as it was at the build. This follows the body that has moved the level since. */
export class LevelFrame {
  /** From the navmesh's space to the world, and back. */
  readonly turn = new Quaternion();
  readonly turnBack = new Quaternion();
  private readonly shift = new Vector3();
  private readonly builtAt = new Vector3();
  private readonly builtTurnBack = new Quaternion();

  constructor(private readonly body: RigidBody | undefined) {
    if (!body) return;
    this.builtAt.copy(body.translation(this.builtAt));
    this.builtTurnBack.copy(body.rotation(this.builtTurnBack));
    this.builtTurnBack.invert();
  }

  /** Reads where the body is now. */
  update(): void {
    const { body, turn, shift } = this;
    if (!body?.isValid()) return;
    turn.copy(body.rotation(turn));
    this.turnBack.copy(turn.multiply(this.builtTurnBack).normalize()).invert();
    shift.copy(body.translation(shift));
    shift.sub(position.copy(this.builtAt).applyQuaternion(turn));
  }

  toLocal(point: Vector3): Vector3 {
    return point.sub(this.shift).applyQuaternion(this.turnBack);
  }

  toWorld(point: Vector3): Vector3 {
    return point.applyQuaternion(this.turn).add(this.shift);
  }
}
