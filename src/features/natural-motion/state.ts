import { Vector3 } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../core/index.js';

/** All that natural motion remembers from tick to tick. Vectors are level, in world space, and over the ground. */
export class MotionState {
  /** The velocity that input has built up, and the one that it is going to as far as walls let it. In m/s. */
  readonly velocity = new Vector3();
  readonly goal = new Vector3();
  /** How fast the goal is turning, as on a curve, in rad/s. */
  goalSpin = 0;
  /** The highest speed of the change that is under way, which sets how hard it is made. In m/s. */
  effortSpeed = 0;
  /** In radians and rad/s, to the left. */
  turnLeft = 0;
  turnRate = 0;

  /** In steps, at the last tick's end and start. A left foot lands at even phases. */
  phase = 0;
  previousPhase = 0;
  /** In steps a second. 0 while it stands. */
  cadence = 0;
  /** The share of a stride for which a foot is down. */
  duty = 0.6;
  /** The gaits' share of the pose, beside the idle. */
  gaitWeight = 0;
  /** The speed and the direction by which gaits are chosen, in m/s and in radians from the way it is to face. */
  gaitSpeed = 0;
  gaitDirection = 0;
  /** How far the hips are to turn so that the gait goes that way, in radians. */
  legYaw = 0;
  /** Whether the gait plays backward, whether it is to, and the phase that it is mirrored about if so. */
  isReversed = false;
  wantsReversal = false;
  mirror = 0;
  /** What the blend of gaits asks for: steps a second, the share of a stride down, and the longest stance in metres. */
  blendCadence = 2;
  blendDuty = 0.6;
  blendSweep = 1;
  /** Each gait's share, by its clip's name. */
  readonly weights = new Map<string, { weight: number }>();

  /** The last step of a flight: its height and its depth, in metres. The depth is 0 off stairs. */
  riser = 0;
  tread = 0;
  /** Metres since the last step, below 0 before a flight, and since the last look ahead. */
  sinceRiser = 1e9;
  sinceLook = 0;
  /** Where along up its ground was on the last tick. */
  groundHeight = 0;

  /** The phase that a leap is to land at, or 0 on the ground. */
  leapEnd = 0;
  /** Seconds since it landed. */
  sinceLanding = 1e9;
  /** The start, stop or pivot that is under way, and how far along it is, from 0 to 1. */
  manoeuvre = '';
  progress = 0;
  /** The change of velocity that it is, in m/s. */
  manoeuvreSize = 0;
  /** The fastest that the action which moves it has gone, in m/s. */
  actionPeak = 0;

  save(): SavedFields {
    const weights = [...this.weights]
      .filter(([, { weight }]) => weight > 0)
      .sort(([a], [b]) => (a < b ? -1 : 1));
    return { ...saveFields(this, SAVED), weights: weights.map(([name, { weight }]) => [name, weight]) };
  }

  load(saved: SavedFields): void {
    loadFields(this, SAVED, saved);
    for (const share of this.weights.values()) share.weight = 0;
    for (const [name, weight] of saved.weights as [string, number][]) this.shareOf(name).weight = weight;
  }

  shareOf(clip: string): { weight: number } {
    let share = this.weights.get(clip);
    if (!share) this.weights.set(clip, (share = { weight: 0 }));
    return share;
  }
}

/** These names are part of the format. To rename a member, give a table from the saved name to it. */
const SAVED =
  /* @__PURE__ */ `velocity goal goalSpin effortSpeed turnLeft turnRate phase previousPhase cadence duty
  gaitWeight gaitSpeed gaitDirection legYaw isReversed wantsReversal mirror blendCadence blendDuty blendSweep riser tread
  sinceRiser sinceLook groundHeight leapEnd sinceLanding manoeuvre progress manoeuvreSize actionPeak`.split(
    /\s+/,
  );
