import { Vector3 } from 'three';
import {
  describeValue,
  type App,
  type Character,
  type NodePose,
  type Playback,
  type PoseNodeUpdate,
  type SavedFields,
} from '../../../core/index.js';
import { footGuides } from '../../ik/index.js';
import { buildOf, flatten, moverOf } from '../../natural-motion/index.js';
import type { Poser } from '../data/poser.js';
import { RATE } from '../data/take.js';
import type { MotionDatabase, MotionTake } from '../database.js';
import { AHEAD } from '../search/features.js';
import { MatchedFeet } from './feet.js';
import { COVERS } from './graph.js';
import { INTERVAL, Matcher } from './matcher.js';

/** A take is stretched to this many times its speed at most, and no one has to stay under the second, in m/s. */
const [MOST_STRETCH, SLOWEST_LIMIT] = [1.5, 0.5];
/** Its own gaits, once they have taken over, keep it until the database covers this much more than is asked. */
const LOYALTY = 1.1;

const facing = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Float64Array(3);

/** The take that a character has last cut to. */
export interface Match {
  /** One of the database's `takes`. */
  readonly take: MotionTake;
  /** Where it is now, in seconds of the take's clip. */
  readonly time: number;
  /** Whether it plays left for right. */
  readonly isMirrored: boolean;
  /** A multiple of the take's own pace. */
  readonly rate: number;
}

/** A place that a character is expected to come to. */
export interface PathPoint {
  /** Seconds from now. */
  readonly time: number;
  /** In world space. */
  readonly position: Vector3;
  /** The way that it will face, in world space. */
  readonly facing: Vector3;
}

/** A character's motion matching. It is also the entity's `motionMatching`. */
export class MotionMatching {
  /** @internal */
  matcher: Matcher;
  /** @internal Whether it brought the character's natural motion, and so takes that away again. */
  ownsNaturalMotion = false;
  /** @internal Undefined if its character's model does not fit the database. */
  poser: Poser | undefined;
  /** @internal The graph that it last found its node in. */
  graph: object | undefined;
  /** @internal Whether that has the character's own gaits beside it. */
  hasGaits = false;
  private chosenTags: readonly string[] = [];
  private playback: Playback | undefined;
  private ignoresFace = false;

  /** @internal */
  constructor(
    private readonly app: App,
    /** @internal */
    readonly entity: Character,
    private source: MotionDatabase,
    /** Where it comes in the order of searches. */
    private readonly turn: number,
    private readonly end: (matching: MotionMatching) => void,
  ) {
    this.matcher = new Matcher(source.library, turn % this.period);
  }

  /** What it plays. To change that, call `matchMotion` again. */
  get database(): MotionDatabase {
    return this.source;
  }

  /** It plays takes that have any of these, and untagged ones for what those lack. Assign at any time. Default none. */
  get tags(): readonly string[] {
    return this.chosenTags;
  }

  set tags(tags: readonly string[]) {
    this.matcher.styles = this.source.library.stylesOf(checkTags(tags));
    this.chosenTags = Object.freeze([...tags]);
  }

  /** The take that it has last cut to. */
  get current(): Match {
    const { frame, isMirrored, rate } = this.matcher.stack.top;
    const { takeOf, starts } = this.source.library.frames;
    const index = takeOf[Math.floor(frame)];
    const take = this.source.takes[index];
    return { take, time: take.start + (frame - starts[index]) / RATE, isMirrored, rate };
  }

  /** Where the stick would take it, and where the take that it plays would, for drawing. */
  paths(): { wanted: PathPoint[]; matched: PathPoint[] } {
    const { trajectory, stack } = this.matcher;
    const { position, rotation } = this.entity.controller;
    const mover = moverOf(this.entity);
    const side = stack.top.isMirrored ? -1 : 1;
    const toPoint = ([x, z, yaw]: Float64Array, point: number, sign: number): PathPoint => ({
      time: AHEAD[point] / RATE,
      position: new Vector3(sign * x, 0, z).applyQuaternion(rotation).add(position),
      facing: new Vector3(sign * Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(rotation),
    });
    if (mover) trajectory.forecast(mover);
    return {
      wanted: trajectory.path.map((place, point) => toPoint(place, point, 1)),
      matched: AHEAD.map((frames, point) =>
        toPoint(stack.frames.lookAhead(Math.round(stack.top.frame), frames, ahead), point, side),
      ),
    };
  }

  /** Gives the character its own locomotion back. It is safe to repeat. */
  remove(): void {
    if (this.entity.motionMatching === this) this.end(this);
  }

  /** @internal */
  use(database: MotionDatabase, tags: readonly string[]): void {
    if (database !== this.source) {
      this.source = database;
      this.matcher = new Matcher(database.library, this.turn % this.period);
      this.playback = undefined;
      this.poser &&= database.library.poserFor(this.entity.character);
    }
    this.tags = tags;
  }

  /** @internal Runs before natural motion does. It says how fast the character may go, and whether the database serves. */
  prepare(): void {
    const { animator, controller, character } = this.entity;
    const mover = moverOf(this.entity);
    if (!mover) return;
    const { move, face } = controller.intent;
    const isStrafing =
      face && move.lengthSq() > 0 && flatten(facing.copy(face), controller.up).lengthSq() > 0;
    const angle = (isStrafing && facing.angleTo(move)) || 0;
    const most = MOST_STRETCH * this.source.library.topSpeed(angle);
    const fastest = MOST_STRETCH * this.source.library.topSpeed(0);
    const wasCovered = !this.hasGaits || animator.get(COVERS) === true;
    const canFallBack = this.hasGaits && character.roles.gaits.length > 0;
    const isLacking =
      most < Math.min(controller.requestedSpeed, fastest) * (wasCovered ? 1 : LOYALTY) && most < fastest;
    const isCovered = !canFallBack || !(isLacking || mover.state.tread > 0);
    this.ignoresFace = !canFallBack && most === 0;
    if (this.hasGaits) animator.set(COVERS, isCovered);
    const limit = Math.max(this.ignoresFace ? fastest : most, SLOWEST_LIMIT);
    mover.momentum.leaderSpeed = isCovered && !controller.crouching ? limit : undefined;
  }

  /** @internal */
  update(node: PoseNodeUpdate<unknown>): void {
    const mover = moverOf(this.entity);
    if (mover) this.matcher.update(node, this.entity, mover, this.period, this.ignoresFace);
  }

  /** @internal */
  pose({ playback }: PoseNodeUpdate<unknown>, out: NodePose): void {
    const { stack, lastStep } = this.matcher;
    const time = (out.alpha - 1) * lastStep;
    if (playback !== this.playback)
      footGuides.set(
        (this.playback = playback),
        new MatchedFeet(this.entity, this.matcher, buildOf(this.entity.character)!),
      );
    for (let index = 0; index < stack.layers.length; index++) {
      const layer = stack.layers[index];
      this.poser!.add(stack.frameAt(layer, time), layer.isMirrored, stack.coverAt(layer, time));
    }
    this.poser!.write(out);
  }

  /** @internal A saved game outlives changes to the database, so it holds no frames. */
  save(withFrames: boolean): SavedFields {
    const { source, chosenTags: tags, ownsNaturalMotion } = this;
    return { database: source.library.id, tags, ownsNaturalMotion, ...(withFrames && this.matcher.save()) };
  }

  private get period(): number {
    return Math.max(Math.round(INTERVAL / this.app.sim.dt), 1);
  }
}

export function checkTags(tags: readonly string[]): readonly string[] {
  if (Array.isArray(tags) && tags.every((tag) => typeof tag === 'string')) return tags;
  throw new TypeError(`tags is ${describeValue(tags)}. Give a list of the database's tags.`);
}
