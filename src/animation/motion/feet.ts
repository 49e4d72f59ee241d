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

/** A foot coming down. */
export interface Footfall {
  /** In seconds of the clip. */
  time: number;
  foot: 'left' | 'right';
  /** Which of the rig's feet, for a body with more than two. */
  limb: number;
}

/** The lowest joint of one foot, from one sample to the next. */
interface Contact {
  isDown: boolean;
  from: Vector3;
  to: Vector3;
}

const lowestOf = (path: Vector3[]): number => path.reduce((least, { y }) => Math.min(least, y), Infinity);

/** What each foot does in a clip, at even times, in the character's own frame. */
export class FootTrace {
  private readonly step: number;
  private readonly feet: Contact[][];
  /** The same for each foot's lowest joint alone. A runner's ankle is at its lowest before the foot is down. */
  private readonly toes: Contact[][];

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
      rig.anatomy.feet.forEach(({ joints }, limb) =>
        joints.forEach((joint, part) => {
          paths[limb][part].push(
            new Vector3().setFromMatrixPosition(rig.stack.readModelMatrix(joint, matrix)),
          );
        }),
      );
    }
    this.feet = paths.map((parts, limb) => this.findContacts(parts, rig.anatomy.feet[limb].joints));
    this.toes = paths.map((parts, limb) => {
      const lows = parts.map(lowestOf);
      const toe = lows.indexOf(Math.min(...lows));
      return this.findContacts([parts[toe]], [rig.anatomy.feet[limb].joints[toe]]);
    });
  }

  /** The velocity at which the planted feet of an in-place cycle would stand still, if they agree on one. */
  impliedVelocity(): Vector3 | undefined {
    const [feet, toes] = [this.feet.flat(), this.toes.flat()];
    const isWalk = feet.filter(({ isDown }) => isDown).length > WALKING_DUTY * feet.length;
    return (isWalk ? this.velocityOf(feet) : undefined) ?? this.velocityOf(toes);
  }

  /** When each foot comes to rest on the ground after a step, in order. */
  footfalls(motion: RootMotion, loops: boolean): Footfall[] {
    const { step, rig } = this;
    const fastest = Math.max(STILL * rig.height, 0.6 * motion.speed) * step;
    const delta = new RootDelta();
    const footfalls = this.feet.flatMap((contacts, limb) => {
      const slips = contacts.map(({ from, to }, sample) => {
        const { translation, yaw } = motion.between(sample * step, (sample + 1) * step, delta);
        return addTurned(translation, to.x, 0, to.z, yaw).sub(from).setY(0).length();
      });
      const planted = contacts.map(({ isDown }, sample) => isDown && slips[sample] < fastest);
      const landings: Footfall[] = [];
      let [swingTime, swingLength] = [0, 0];
      // A loop is walked twice, so that a swing across its seam is seen whole.
      for (let index = loops ? -planted.length : 0; index < planted.length; index++) {
        const sample = (index + planted.length) % planted.length;
        if (!planted[sample]) {
          swingTime += step;
          swingLength += slips[sample] + Math.abs(contacts[sample].to.y - contacts[sample].from.y);
          continue;
        }
        if (index >= 0 && swingTime > SHORTEST_SWING && swingLength > SHORTEST_STEP * rig.height) {
          landings.push({ time: sample * step, foot: rig.anatomy.feet[limb].side, limb });
        }
        swingTime = swingLength = 0;
      }
      return landings;
    });
    return footfalls.sort((a, b) => a.time - b.time);
  }

  private velocityOf(contacts: Contact[]): Vector3 | undefined {
    const pushes = contacts
      .filter(({ isDown }) => isDown)
      .map(({ from, to }) => from.clone().sub(to).setY(0).divideScalar(this.step));
    if (pushes.length === 0) return undefined;
    const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
    const velocity = new Vector3(median(pushes.map(({ x }) => x)), 0, median(pushes.map(({ z }) => z)));
    const speed = velocity.length();
    const agreeing = pushes.filter((push) => push.distanceTo(velocity) < 0.5 * speed);
    if (speed < SLOWEST_GAIT * this.rig.height || agreeing.length < 0.5 * pushes.length) return undefined;

    // The median again, now without the ends of swings that skim the ground.
    velocity.set(median(agreeing.map(({ x }) => x)), 0, median(agreeing.map(({ z }) => z)));
    const direction = Math.atan2(velocity.x, velocity.z);
    const nearestAxis = (Math.round(direction / (Math.PI / 4)) * Math.PI) / 4;
    if (Math.abs(direction - nearestAxis) > MathUtils.degToRad(3)) return velocity;
    const snapped = addTurned(new Vector3(), 0, 0, velocity.length(), nearestAxis);
    return snapped.set(
      Math.abs(snapped.x) < 1e-9 ? 0 : snapped.x,
      0,
      Math.abs(snapped.z) < 1e-9 ? 0 : snapped.z,
    );
  }

  private findContacts(paths: Vector3[][], joints: number[]): Contact[] {
    const { height } = this.rig;
    const floors = paths.map((path, part) =>
      Math.min(lowestOf(path), Math.max(0, this.rig.restPosition(joints[part]).y) + HOVERING * height),
    );
    return paths[0].slice(1).map((_, sample) => {
      const lifts = paths.map((path, part) => (path[sample].y + path[sample + 1].y) / 2 - floors[part]);
      const lowest = Math.min(...lifts);
      const path = paths[lifts.indexOf(lowest)];
      return { isDown: lowest < CONTACT_BAND * height, from: path[sample], to: path[sample + 1] };
    });
  }
}
