import { MathUtils } from 'three';
import type { Action } from '../../animation/playback/action.js';
import type { Animator } from '../../animation/playback/animator.js';
import { MODE_LAYER } from '../../core/modes.js';
import type { SharedAction } from '../sample.js';
import type { Track } from './track.js';

/** In ticks. It absorbs the rounding of the instant that is shown. */
const SLACK = 1e-6;
/** An action that is first seen when it is older than this, in seconds, joins in where it has got to. */
const JUST_BEGUN = 0.2;
/** An action that lags plays this many times as fast at most, so that it crosses every marker on the way. */
const CATCH_UP = 3;
const WEIGHT_PER_SECOND = 10;

/** An action here, and how far it has followed the server's. */
interface Followed {
  readonly action: Action;
  travel: number;
  elapsed: number;
  /** 1, or -1 if it last played backward. */
  direction: number;
  soughtAt: number;
  /** The last weight of the server's that it has reached. */
  weight: number;
}

/** Starts, paces and stops an animator's actions as the server did, each exactly once. */
export class ActionPlayer {
  /** Undefined for one that is over, or was over before it was seen. */
  private readonly known = new Map<string, Followed | undefined>();

  constructor(
    private readonly animator: Animator,
    private readonly dt: number,
  ) {}

  /** Call before the animator advances, once its `timeScale` is set. */
  update(actions: Record<number, SharedAction>, track: Track): void {
    const { known } = this;
    const start = track.previousTime === -Infinity ? track.time : track.previousTime;
    for (const number in actions) {
      const shared = actions[number];
      if (known.has(number) || shared[2] > start + SLACK) continue;
      // First, so that a clip which is missing here is reported once.
      known.set(number, undefined);
      known.set(number, this.start(shared, start));
    }
    for (const [number, followed] of known) {
      const shared = actions[Number(number)] as SharedAction | undefined;
      if (!shared) known.delete(number);
      if (!followed) continue;
      if (!shared) followed.action.stop(followed.action.fade);
      else if (!this.follow(followed, shared, start, track.time)) known.set(number, undefined);
    }
  }

  /** Takes over from prediction: what plays here goes on if the server plays it too, and nothing starts a second time. */
  adopt(actions: Record<number, SharedAction>, since: number): void {
    const own = this.animator.mixer.layers.flatMap(({ index, current }) =>
      index >= MODE_LAYER && current ? current : [],
    );
    for (const number in actions) {
      const [clip, options, startedAt, , weight, , stop] = actions[number];
      if (startedAt >= since) continue;
      const index = stop && stop[0] < since ? -1 : own.findIndex((action) => action.clip.name === clip);
      if (index < 0 && (options.loop || options.hold)) continue;
      const action = index < 0 ? undefined : own.splice(index, 1)[0];
      const travel = action?.elapsed ?? 0;
      this.known.set(
        number,
        action && { action, travel, elapsed: travel, direction: 1, soughtAt: since, weight },
      );
    }
    for (const action of own) action.stop();
  }

  private start(
    [name, options, startedAt, clock, weight, seek, stop]: SharedAction,
    now: number,
  ): Followed | undefined {
    const { animator } = this;
    const isLate = (now - startedAt) * this.dt > JUST_BEGUN;
    if (isLate && stop && stop[0] <= now) return undefined;
    const action = animator.createAction(animator.clips.get(name), options, animator.nextSerial++);
    const followed = {
      action,
      travel: 0,
      elapsed: 0,
      direction: Math.sign(clock[2]) || 1,
      soughtAt: -1,
      weight,
    };
    action.weight = weight;
    if (isLate) {
      const { duration } = action.clip;
      followed.travel = clock[1] + clock[2] * (now - clock[0]) * this.dt;
      followed.soughtAt = seek?.[0] ?? -1;
      const time = seek ? seek[2] + followed.travel - seek[1] : action.time + followed.travel;
      const isOver = Math.abs(followed.travel) >= action.left;
      if (isOver && !options.hold) return undefined;
      const loops = action.passes > 1 && duration > 0 && !isOver;
      action.seek(loops ? MathUtils.euclideanModulo(time, duration) : time);
    }
    // Not `play`, since the server says itself whether this one interrupts the last.
    animator.mixer.layer(action.layer).fadeIn(action);
    return followed;
  }

  /** Returns false once it has been stopped. */
  private follow(followed: Followed, shared: SharedAction, start: number, end: number): boolean {
    const { action } = followed;
    const [, , , [since, travel, speed], weight, seek, stop] = shared;
    if (action.elapsed > followed.elapsed) followed.travel += Math.abs(action.stride) * followed.direction;
    followed.elapsed = action.elapsed;
    if (stop && stop[0] <= start + SLACK) {
      action.stop(stop[2]);
      return false;
    }
    if (seek && seek[0] > followed.soughtAt && seek[0] <= start + SLACK) {
      [followed.soughtAt, followed.travel] = seek;
      action.seek(seek[2]);
    }
    if (weight !== followed.weight) {
      const most = WEIGHT_PER_SECOND * this.dt;
      action.weight = MathUtils.clamp(weight, action.weight - most, action.weight + most);
      if (action.weight === weight) followed.weight = weight;
    }
    const wanted = stop && stop[0] <= end + SLACK ? stop[1] : travel + speed * (end - since) * this.dt;
    if (since <= end) followed.direction = Math.sign(speed) || followed.direction;
    this.pace(followed, wanted, speed);
    return true;
  }

  private pace({ action, travel, direction }: Followed, wanted: number, usualSpeed: number): void {
    const seconds = this.dt * this.animator.timeScale;
    if (seconds === 0 || (action.done && action.speed * direction >= 0)) return;
    const most = CATCH_UP * Math.max(Math.abs(usualSpeed), 1) * this.dt;
    const step = MathUtils.clamp((wanted - travel) * direction, 0, most) * direction;
    const speed = MathUtils.clamp(step / seconds, -1000, 1000);
    if (Math.abs(speed - action.speed) > 1e-9) action.speed = speed;
  }
}
