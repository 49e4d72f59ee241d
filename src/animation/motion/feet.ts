import { MathUtils, Vector3, type Matrix4 } from 'three';
import { median } from '../../common/median.js';
import type { PackedFrames } from '../clip/packed-frames.js';
import type { JointPoint } from '../rig/anatomy.js';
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
/** Feet that go less far in a cycle only fidget. */
const SHORTEST_STRIDE = 0.15;
/** The share of the feet's motion that must agree on a direction. */
const CLEAR_STRIDE = 0.3;
/** A foot that swings less far from front to back only shuffles. */
const SHORTEST_SWEEP = 0.1;
/** Feet that share more of their motion than this sway with the body, and take no steps. */
const MOST_IN_STEP = 0.6;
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

const placeIn = (matrix: Matrix4, { offset }: JointPoint): Vector3 =>
  (offset?.clone() ?? new Vector3()).applyMatrix4(matrix);

const lowestOf = (path: Vector3[]): number => path.reduce((least, { y }) => Math.min(least, y), Infinity);

const pushOf = ({ from, to }: Contact): Vector3 => from.clone().sub(to).setY(0);

/** The velocity along the nearest axis or diagonal, if it is within some degrees of one. */
function snapped(velocity: Vector3, within = 3): Vector3 {
  const direction = Math.atan2(velocity.x, velocity.z);
  const nearestAxis = (Math.round(direction / (Math.PI / 4)) * Math.PI) / 4;
  if (Math.abs(direction - nearestAxis) > MathUtils.degToRad(within)) return velocity;
  const { x, z } = addTurned(new Vector3(), 0, 0, velocity.length(), nearestAxis);
  return new Vector3(Math.abs(x) < 1e-9 ? 0 : x, 0, Math.abs(z) < 1e-9 ? 0 : z);
}

/** A sole rolls and its toe drags, so it is followed at its middle, and is as high as its higher end. */
function solePath([heel, toe = heel]: Vector3[][], rest: number, height: number): Vector3[] {
  const path = heel.map((place, at) => place.clone().lerp(toe[at], 0.5).setY(Math.max(place.y, toe[at].y)));
  // A foot that stands level on the floor and swings through it is still swinging.
  const level = path.filter(({ y }) => Math.abs(y - rest) < CONTACT_BAND * height);
  if (level.length > WALKING_DUTY * path.length && lowestOf(path) < rest - LOOSE_BAND * height)
    for (const place of path) place.y = rest + Math.abs(place.y - rest);
  return path;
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
    const soles = rig.anatomy.feet.map(({ joints, sole }) => sole ?? joints.map((joint) => ({ joint })));
    const paths = soles.map((points) => points.map((): Vector3[] => []));
    const matrix = rig.restMatrices[0].clone();
    for (let sample = 0; sample <= spans && spans > 0 && paths.length > 0; sample++) {
      poseAt(rig, frames, sample * this.step);
      soles.forEach((points, leg) =>
        points.forEach((point, part) => {
          paths[leg][part].push(placeIn(rig.stack.readModelMatrix(point.joint, matrix), point));
        }),
      );
    }
    const restHeights = soles.map((points) =>
      points.map((point) => placeIn(rig.restMatrices[point.joint], point).y),
    );
    rig.anatomy.feet.forEach(({ sole }, leg) => {
      if (!sole) return;
      restHeights[leg] = [Math.max(...restHeights[leg])];
      paths[leg] = [solePath(paths[leg], restHeights[leg][0], rig.height)];
    });
    this.feet = paths.map((parts, leg) => this.findContacts(parts, restHeights[leg]));
    // A leg that ends at its wrist does not show where its paw is, so the other legs are used instead.
    const rests = restHeights.map((heights) => Math.min(...heights));
    this.bearing = rests.map((y) => rests.length <= 2 || y - Math.min(...rests) < LOOSE_BAND * rig.height);
    this.toes = paths.map((parts, leg) => {
      const lows = parts.map(lowestOf);
      const toe = lows.indexOf(Math.min(...lows));
      return this.findContacts([parts[toe]], [restHeights[leg][toe]]);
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

  /**
   * For feet that were keyed by hand, which drag and change pace. A foot goes ahead while it is high and back while
   * it is low, and the body goes as fast as it mostly goes back. A leg that only swings to and fro shows nothing.
   */
  strideVelocity(): Vector3 | undefined {
    const ahead = new Vector3();
    let total = 0;
    const lows = this.toes.flatMap((contacts) => {
      const middle = contacts.reduce((sum, { lift }) => sum + lift, 0) / contacts.length;
      for (const contact of contacts) {
        const swing = pushOf(contact).multiplyScalar(middle - contact.lift);
        ahead.add(swing);
        total += swing.length();
      }
      return contacts.filter(({ lift }) => lift < Math.min(middle, HOVERING * this.rig.height));
    });
    if (ahead.length() <= CLEAR_STRIDE * total) return undefined;
    ahead.normalize();
    const speed = median(lows.map((low) => pushOf(low).dot(ahead) / this.step).filter((push) => push > 0));
    const length = speed * this.step * this.toes[0].length;
    return length > SHORTEST_STRIDE * this.rig.height ? snapped(ahead.multiplyScalar(speed), 15) : undefined;
  }

  /**
   * For legs that swing fore and aft in turn, and lift no more one way than the other. They show a pace but no
   * direction, so the body is taken to go ahead, as fast as its feet go back on average.
   */
  swingVelocity(): Vector3 | undefined {
    const legs = this.toes.map((contacts) => contacts.map(pushOf));
    const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
    const [along, across] = (['z', 'x'] as const).map((axis) =>
      sum(legs.flat().map((push) => Math.abs(push[axis]))),
    );
    if (along <= Math.max(2 * across, 2 * SHORTEST_SWEEP * this.rig.height * legs.length)) return undefined;
    const together = sum(legs[0].map((_, sample) => Math.abs(sum(legs.map((leg) => leg[sample].z)))));
    if (together > MOST_IN_STEP * along) return undefined;
    return new Vector3(0, 0, along / (legs.length * legs[0].length * this.step));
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
    const velocity = new Vector3(median(pushes.map(({ x }) => x)), 0, median(pushes.map(({ z }) => z)));
    const speed = velocity.length();
    const agreeing = pushes.filter((push) => push.distanceTo(velocity) < 0.5 * speed);
    if (speed < SLOWEST_GAIT * this.rig.height || agreeing.length < 0.5 * pushes.length) return undefined;

    // The median again, now without the ends of swings that skim the ground.
    velocity.set(median(agreeing.map(({ x }) => x)), 0, median(agreeing.map(({ z }) => z)));
    // Feet that push outward to either side have two medians, and neither is the way that they go.
    const mean = pushes.reduce((sum, push) => sum.add(push), new Vector3());
    const isSplayed = snapped(velocity) === velocity && snapped(mean, 1) !== mean;
    return snapped(isSplayed ? velocity.projectOnVector(mean) : velocity);
  }

  /** How low a joint is when it bears on the ground, at each sample. */
  private findFloor(path: Vector3[], restHeight: number): number[] {
    const highest = Math.max(0, restHeight) + HOVERING * this.rig.height;
    const reach = Math.ceil(FLOOR_WINDOW / this.step);
    if (path.length < 3 * reach)
      return new Array<number>(path.length).fill(Math.min(highest, lowestOf(path)));
    return path.map((_, sample) => {
      const start = MathUtils.clamp(sample - reach, 0, path.length - 2 * reach);
      return Math.min(highest, lowestOf(path.slice(start, start + 2 * reach)));
    });
  }

  private findContacts(paths: Vector3[][], restHeights: number[]): Contact[] {
    const floors = paths.map((path, part) => this.findFloor(path, restHeights[part]));
    // A sole that is keyed by hand wavers as it bears, and more so the higher it steps.
    const swing = paths[0].reduce((most, { y }, sample) => Math.max(most, y - floors[0][sample]), 0);
    const waver = this.rig.anatomy.feet[0].sole ? Math.min(0.2 * swing, LOOSE_BAND * this.rig.height) : 0;
    const band = Math.max(CONTACT_BAND * this.rig.height, waver);
    return paths[0].slice(1).map((_, sample) => {
      const lifts = paths.map(
        (path, part) => (path[sample].y + path[sample + 1].y) / 2 - floors[part][sample],
      );
      const lift = Math.min(...lifts);
      const path = paths[lifts.indexOf(lift)];
      return {
        isDown: lift < band,
        lift,
        from: path[sample],
        to: path[sample + 1],
      };
    });
  }
}
