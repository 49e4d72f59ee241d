import { Color, MathUtils, Vector3, type Vector3Like } from 'three';
import { DT } from './crowd.js';
import { findFreeSpot } from './plaza.js';

export const TINTS = [0xffffff, 0xff8a7a, 0xffd166, 0x8fe39a, 0x7fc8ff, 0xc9a4ff, 0xff9fd0, 0x9aa4b5].map(
  (hex) => new Color(hex),
);

/** In radians a second. */
const TURN_RATE = 2.5;

/** Decides where one character walks. Every kind of crowd is steered by these. */
export class Wanderer {
  readonly start: Vector3;
  readonly tint: Color;
  /** Its speed, as a share of the walk clip's. */
  readonly pace = MathUtils.randFloat(0.85, 1.1);
  readonly direction = new Vector3();
  heading = MathUtils.randFloat(0, 2 * Math.PI);
  private wantedHeading = this.heading;
  private ticksLeft = MathUtils.randInt(1, 60);
  private readonly lastSeen = new Vector3(Infinity);

  constructor(index: number) {
    this.start = findFreeSpot(index);
    this.tint = TINTS[MathUtils.randInt(0, TINTS.length - 1)];
  }

  steer(position: Vector3Like): void {
    if (--this.ticksLeft === 0) this.think(position);
    this.heading += MathUtils.clamp(this.wantedHeading - this.heading, -TURN_RATE * DT, TURN_RATE * DT);
    this.direction.set(Math.sin(this.heading), 0, Math.cos(this.heading));
  }

  /** Turns aside if it has been held up, back if it has strayed, and otherwise a little. */
  private think(position: Vector3Like): void {
    const { start, lastSeen, heading } = this;
    const isBlocked = lastSeen.distanceTo(position) < 0.5;
    const homewards = Math.atan2(start.x - position.x, start.z - position.z) - heading;
    if (isBlocked) this.wantedHeading = heading + MathUtils.randFloat(1, 2.2);
    else if (start.distanceTo(position) < 9) this.wantedHeading = heading + MathUtils.randFloatSpread(0.8);
    else this.wantedHeading = heading + Math.atan2(Math.sin(homewards), Math.cos(homewards));
    lastSeen.copy(position);
    this.ticksLeft = MathUtils.randInt(45, 70);
  }
}
