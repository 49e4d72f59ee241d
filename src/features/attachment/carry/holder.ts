import { MathUtils, Matrix4, Vector3 } from 'three';
import type { Action, Character, Clip, Pose } from '../../../core/index.js';
import { Hand } from '../hand.js';

/** As shares of the arm's length: how far below the shoulders a prop is held, and how far ahead its near side is. */
const DROP = 0.5;
const AHEAD = 0.36;
/** The seconds between the looks that find when a throw is fastest. */
const LOOK_INTERVAL = 1 / 60;

const point = /* @__PURE__ */ new Vector3();
const model = /* @__PURE__ */ new Matrix4();

/** Where one character's animation has it hold things. All of it is in the character's own frame. */
export class Holder {
  readonly hands: readonly Hand[];
  readonly armLength: number;
  private readonly shoulders = new Vector3();
  /** From between the shoulders to between the wrists. */
  private readonly wrists = new Vector3();
  private readonly throws = new WeakMap<Clip, { start: Vector3; release: number }>();

  constructor(private readonly entity: Character) {
    this.hands = [new Hand(entity, 'left'), new Hand(entity, 'right')];
    this.armLength = this.hands[0].length;
  }

  /** Writes the middle of a prop's box, at this tick's pose. A throw takes it along with the hands. */
  findHold(half: Vector3, throwing: Action | undefined, out: Vector3): Vector3 {
    const { armLength, wrists } = this;
    const start = throwing && this.measureThrow(throwing.clip).start;
    const { position, quaternion, scale } = this.entity.characterView!.model;
    this.entity.animator.readPose(this.read, 1, model.compose(position, quaternion, scale));
    // A tall prop is held lower, so that the character sees over it.
    out.set(0, -Math.max(DROP * armLength, half.y), AHEAD * armLength + half.z);
    if (start) {
      point.subVectors(wrists, start).multiplyScalar(throwing.influence);
      // Both hands must stay on it, whatever the clip does.
      out.y += MathUtils.clamp(point.y, -0.1 * armLength, 0.6 * armLength);
      out.z += MathUtils.clamp(point.z, -0.1 * armLength, 0.3 * armLength);
    }
    return out.add(this.shoulders);
  }

  /** When a clip lets go, in seconds: at its event called `release`, or else when a hand goes forward fastest. */
  releaseOf(clip: Clip): number {
    return this.measureThrow(clip).release;
  }

  private readonly read = (pose: Pose): void => {
    const { shoulders, wrists, hands } = this;
    shoulders.set(0, 0, 0);
    wrists.set(0, 0, 0);
    for (let index = 0; index < hands.length; index++) {
      shoulders.addScaledVector(pose.getPosition(hands[index].arm.upper, point), 0.5);
      wrists.addScaledVector(pose.getPosition(hands[index].arm.end, point), 0.5);
    }
    wrists.sub(shoulders);
  };

  private measureThrow(clip: Clip): { start: Vector3; release: number } {
    const known = this.throws.get(clip);
    if (known) return known;
    clip.readPose(0, this.read);
    const measured = { start: this.wrists.clone(), release: 0 };
    const reachAt = (time: number): number[] =>
      clip.readPose(time, (pose) => this.hands.map(({ arm }) => pose.getPosition(arm.end, point).z));
    let [fastest, before] = [0, reachAt(0)];
    for (let time = LOOK_INTERVAL; time < clip.duration; time += LOOK_INTERVAL) {
      const now = reachAt(time);
      const gain = Math.max(now[0] - before[0], now[1] - before[1]);
      if (gain > 0.9 * fastest) measured.release = time;
      [fastest, before] = [Math.max(fastest, gain), now];
    }
    measured.release = clip.events.find(({ name }) => name === 'release')?.time ?? measured.release;
    this.throws.set(clip, measured);
    return measured;
  }
}
