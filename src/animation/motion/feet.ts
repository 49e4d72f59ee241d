import { MathUtils, Vector3 } from 'three';
import type { PackedFrames } from '../clip/packed-frames.js';
import type { Rig } from '../rig/rig.js';
import { addTurned, RootDelta } from './root-delta.js';
import type { RootMotion } from './root-motion.js';
import { poseAt } from './joint-path.js';

const SAMPLE_RATE = 120;
const MOST_SAMPLES = 4000;
// Lengths are shares of the rig's height, and speeds are heights per second.
/** A foot is down while one of its joints is this near that joint's lowest. */
const CONTACT_BAND = 0.012;
/** A foot whose lowest is this far above its rest height or the floor never touches it. */
const HOVERING = 0.08;
const SLOWEST_GAIT = 0.1;
const STILL = 0.25;
const SHORTEST_STEP = 0.06;
/** A walker's foot is down for more than this share of the cycle. */
const WALKING_DUTY = 0.35;
/** In seconds. A briefer lift is a bounce within one stance. */
const SHORTEST_SWING = 0.08;

/** Feet that were keyed by hand never stand still. For them, this near their lowest is down. */
const LOOSE_BAND = 0.04;
/** In seconds. The floor of a capture is uneven, so in a long clip it is the lowest within this time. */
const FLOOR_WINDOW = 0.75;

/** A foot coming down. */
export interface Footfall {
  /** In seconds of the clip. */
  time: number;
  /** The side that the foot is on. */
  foot: 'left' | 'right';
  /** Which of the rig's feet, for a body with more than two. */
  leg: number;
}

/** The lowest joint of one foot, from one sample to the next. */
interface Contact {
  isDown: boolean;
  /** Its height above its floor. */
  lift: number;
  from: Vector3;
  to: Vector3;
}

const lowestOf = (path: Vector3[]): number => path.reduce((least, { y }) => Math.min(least, y), Infinity);

const pushOf = ({ from, to }: Contact): Vector3 => from.clone().sub(to).setY(0);

/** The velocity along the nearest axis or diagonal, if it is nearly along one. */
function snapped(velocity: Vector3): Vector3 {
  const direction = Math.atan2(velocity.x, velocity.z);
  const nearestAxis = (Math.round(direction / (Math.PI / 4)) * Math.PI) / 4;
  if (Math.abs(direction - nearestAxis) > MathUtils.degToRad(3)) return velocity;
  const { x, z } = addTurned(new Vector3(), 0, 0, velocity.length(), nearestAxis);
  return new Vector3(Math.abs(x) < 1e-9 ? 0 : x, 0, Math.abs(z) < 1e-9 ? 0 : z);
}

/** What each foot does in a clip, at even times, in the character's own frame. */
export class FootTrace {
  private readonly step: number;
  private readonly feet: Contact[][];
  /** The same for each foot's lowest joint alone. A runner's ankle is at its lowest before the foot is down. */
  private readonly toes: Contact[][];
  private readonly bearing: boolean[];

  constructor(
    private readonly rig: Rig,
    frames: PackedFrames,
    duration: number,
  ) {
    const spans = Math.min(MOST_SAMPLES, Math.ceil(duration * SAMPLE_RATE));
    this.step = duration / spans;
    const paths = rig.anatomy.feet.map(({ joints }) => joints.map((): Vector3[] => []));
    const matrix = rig.restMatrices[0].clone();
    for (let sample = 0; sample <= spans && spans > 0 && paths.length > 0; sample++) {
      poseAt(rig, frames, sample * this.step);
      rig.anatomy.feet.forEach(({ joints }, leg) =>
        joints.forEach((joint, part) => {
          paths[leg][part].push(
            new Vector3().setFromMatrixPosition(rig.stack.readModelMatrix(joint, matrix)),
          );
        }),
      );
    }
    this.feet = paths.map((parts, leg) => this.findContacts(parts, rig.anatomy.feet[leg].joints));
    // A leg that ends at its wrist does not show where its paw is, so the other legs are used instead.
    const rests = rig.anatomy.feet.map(({ joints }) =>
      Math.min(...joints.map((joint) => rig.restPosition(joint).y)),
    );
    this.bearing = rests.map((y) => rests.length <= 2 || y - Math.min(...rests) < LOOSE_BAND * rig.height);
    this.toes = paths.map((parts, leg) => {
      const lows = parts.map(lowestOf);
      const toe = lows.indexOf(Math.min(...lows));
      return this.findContacts([parts[toe]], [rig.anatomy.feet[leg].joints[toe]]);
    });
  }

  /** The velocity at which the planted feet of an in-place cycle would stand still, if they agree on one. */
  impliedVelocity(): Vector3 | undefined {
    const [feet, toes] = [this.feet, this.toes].map((legs) =>
      legs.filter((_, leg) => this.bearing[leg]).flat(),
    );
    const isWalk = feet.filter(({ isDown }) => isDown).length > WALKING_DUTY * feet.length;
    return (isWalk ? this.velocityOf(feet) : undefined) ?? this.velocityOf(toes);
  }

  /** For a cycle that is known to be a gait, though its feet do not agree: the mean of their pushes. */
  roughVelocity(): Vector3 | undefined {
    const { height } = this.rig;
    const pushes = this.toes
      .flat()
      .filter(({ lift }) => lift < LOOSE_BAND * height)
      .map(pushOf);
    const sum = pushes.reduce((total, push) => total.add(push), new Vector3());
    const isOneWay = sum.length() > 0.5 * pushes.reduce((total, push) => total + push.length(), 0);
    const velocity = sum.divideScalar(pushes.length * this.step);
    return isOneWay && velocity.length() > SLOWEST_GAIT * height ? snapped(velocity) : undefined;
  }

  /** When each foot comes to rest on the ground after a step, in order. */
  footfalls(motion: RootMotion, loops: boolean): Footfall[] {
    const { step, rig } = this;
    const fastest = Math.max(STILL * rig.height, 0.6 * motion.speed) * step;
    const delta = new RootDelta();
    const footfalls = this.feet.flatMap((contacts, leg) => {
      const slips = contacts.map(({ from, to }, sample) => {
        const { translation, yaw } = motion.between(sample * step, (sample + 1) * step, delta);
        return addTurned(translation, to.x, 0, to.z, yaw).sub(from).setY(0).length();
      });
      const planted = contacts.map(({ isDown }, sample) => isDown && slips[sample] < fastest);
      const landings: Footfall[] = [];
      let [swingTime, swingLength, hasLifted] = [0, 0, false];
      // A loop is walked twice, so that a swing across its seam is seen whole.
      for (let index = loops ? -planted.length : 0; index < planted.length; index++) {
        const sample = (index + planted.length) % planted.length;
        if (!planted[sample]) {
          swingTime += step;
          hasLifted ||= !contacts[sample].isDown;
          swingLength += slips[sample] + Math.abs(contacts[sample].to.y - contacts[sample].from.y);
          continue;
        }
        if (
          index >= 0 &&
          hasLifted &&
          swingTime > SHORTEST_SWING &&
          swingLength > SHORTEST_STEP * rig.height
        ) {
          landings.push({ time: sample * step, foot: rig.anatomy.feet[leg].side, leg });
        }
        [swingTime, swingLength, hasLifted] = [0, 0, false];
      }
      return landings;
    });
    return footfalls.sort((a, b) => a.time - b.time);
  }

  private velocityOf(contacts: Contact[]): Vector3 | undefined {
    const pushes = contacts
      .filter(({ isDown }) => isDown)
      .map((contact) => pushOf(contact).divideScalar(this.step));
    if (pushes.length === 0) return undefined;
    const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
    const velocity = new Vector3(median(pushes.map(({ x }) => x)), 0, median(pushes.map(({ z }) => z)));
    const speed = velocity.length();
    const agreeing = pushes.filter((push) => push.distanceTo(velocity) < 0.5 * speed);
    if (speed < SLOWEST_GAIT * this.rig.height || agreeing.length < 0.5 * pushes.length) return undefined;

    // The median again, now without the ends of swings that skim the ground.
    return snapped(velocity.set(median(agreeing.map(({ x }) => x)), 0, median(agreeing.map(({ z }) => z))));
  }

  /** How low a joint is when it bears on the ground, at each sample. */
  private findFloor(path: Vector3[], joint: number): number[] {
    const highest = Math.max(0, this.rig.restPosition(joint).y) + HOVERING * this.rig.height;
    const reach = Math.ceil(FLOOR_WINDOW / this.step);
    if (path.length < 3 * reach)
      return new Array<number>(path.length).fill(Math.min(highest, lowestOf(path)));
    return path.map((_, sample) => {
      const start = MathUtils.clamp(sample - reach, 0, path.length - 2 * reach);
      return Math.min(highest, lowestOf(path.slice(start, start + 2 * reach)));
    });
  }

  private findContacts(paths: Vector3[][], joints: number[]): Contact[] {
    const floors = paths.map((path, part) => this.findFloor(path, joints[part]));
    return paths[0].slice(1).map((_, sample) => {
      const lifts = paths.map(
        (path, part) => (path[sample].y + path[sample + 1].y) / 2 - floors[part][sample],
      );
      const lift = Math.min(...lifts);
      const path = paths[lifts.indexOf(lift)];
      return {
        isDown: lift < CONTACT_BAND * this.rig.height,
        lift,
        from: path[sample],
        to: path[sample + 1],
      };
    });
  }
}
