import { Quaternion, Vector3 } from 'three';
import { FIELD, PER_METRE, readPosition, readRotation } from '../motion.js';
import type { Sample } from '../sample.js';

interface Key {
  readonly tick: number;
  /** Undefined while the entity is not to be seen. */
  readonly sample: Sample | undefined;
}

/** In metres. A shorter teleport is drawn as a move. */
const SHORTEST_CUT = 1;
/** In metres a tick. A prop says nothing of being put elsewhere, so a faster move than this is taken for that. */
const FASTEST = 2;

const AXES = [FIELD.x, FIELD.y, FIELD.z];
const first = /* @__PURE__ */ new Vector3();
const second = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

function isCut(from: Key, to: Key): boolean {
  const [a, b] = [from.sample!.motion, to.sample!.motion];
  const distance = readPosition(a, first).distanceTo(readPosition(b, second));
  return distance > (a[FIELD.cuts] === b[FIELD.cuts] ? FASTEST * (to.tick - from.tick) : SHORTEST_CUT);
}

/** The slope of a curve at the key between two chords. It is limited so that the curve never overshoots a key. */
function tangent(own: number, other: number): number {
  if (own * other <= 0) return 0;
  return Math.sign(own) * Math.min(Math.abs(own + other) / 2, 3 * Math.abs(own), 3 * Math.abs(other));
}

/** The samples of one entity round the instant that is shown. It never guesses beyond the last. */
export class Track {
  /** In the server's ticks: this tick's end, and the last's. */
  time = -Infinity;
  previousTime = -Infinity;
  /** How far `time` is from the key `from` to the key `to`. */
  share = 0;
  /** Whether the entity has been put elsewhere since the last tick. */
  hasCut = false;
  from!: Key;
  to!: Key;
  private readonly keys: Key[] = [];
  /** The keys either side of those two, as far as they were known when the stretch began. */
  private before: Key | undefined;
  private after: Key | undefined;

  /** The newest sample that is known, which tells of what is about to begin. */
  get latest(): Sample | undefined {
    return this.keys.findLast(({ sample }) => sample)?.sample;
  }

  get isOver(): boolean {
    return this.keys.every(({ sample }) => !sample);
  }

  /** Of the two keys, the one that is nearer in time. */
  get nearest(): Sample {
    return this.share < 0.5 ? this.from.sample! : this.to.sample!;
  }

  add(tick: number, sample: Sample | undefined): void {
    // A key that comes into the stretch that is under way would bend it, and might move the picture back.
    if (tick <= Math.max(this.time, this.share > 0 ? this.to.tick : 0)) return;
    const place = this.keys.findLastIndex((key) => key.tick <= tick);
    if (this.keys[place]?.tick !== tick) this.keys.splice(place + 1, 0, { tick, sample });
  }

  /** Returns whether the entity is to be seen by then. With `isEarly`, it is seen from the start, at its first key. */
  moveTo(time: number, isEarly: boolean): boolean {
    const { keys } = this;
    const last = this.from as Key | undefined;
    while (keys.length > 2 && keys[2].tick <= time) keys.shift();
    if (keys.length === 0 || (time < keys[0].tick && !isEarly && !last)) return false;
    const index = keys.length > 1 && keys[1].tick <= time ? 1 : 0;
    const from = (this.from = keys[index]);
    this.previousTime = this.time;
    this.time = Math.max(time, from.tick);
    if (!from.sample) keys.splice(0, index);
    if (!from.sample) return false;
    const next = keys.at(index + 1);
    const to = next?.sample && !isCut(from, next) ? next : from;
    if (from !== last || to !== this.to || this.share === 0) {
      const [before, after] = [keys[index - 1], keys[index + 2]] as (Key | undefined)[];
      this.before = before?.sample && !isCut(before, from) ? before : undefined;
      this.after = after?.sample && !isCut(to, after) ? after : undefined;
    }
    this.to = to;
    this.share = this.to === from ? 0 : (this.time - from.tick) / (this.to.tick - from.tick);
    this.hasCut = !!last?.sample && last !== from && isCut(last, from);
    return true;
  }

  /** On a cubic through the keys, since a gait's speed swings within each step. */
  readPosition(out: Vector3): Vector3 {
    const { from, to, share, before, after } = this;
    if (from.sample === to.sample) return readPosition(from.sample!.motion, out);
    AXES.forEach((field, axis) => {
      const slope = (a: Key, b: Key): number =>
        (b.sample!.motion[field] - a.sample!.motion[field]) / (b.tick - a.tick);
      const chord = slope(from, to);
      const start = before ? tangent(chord, slope(before, from)) : chord;
      const end = after ? tangent(chord, slope(to, after)) : chord;
      const bend = (1 - share) * ((1 - share) * (start - chord) - share * (end - chord));
      const travel = share * (chord + bend) * (to.tick - from.tick);
      out.setComponent(axis, (from.sample!.motion[field] + travel) / PER_METRE);
    });
    return out;
  }

  readRotation(out: Quaternion): Quaternion {
    const { from, to, share } = this;
    return readRotation(from.sample!.motion, out).slerp(readRotation(to.sample!.motion, turn), share);
  }

  /** A field of `motion`, on a straight line between the keys. */
  field(field: number): number {
    const start = this.from.sample!.motion[field];
    return start + (this.to.sample!.motion[field] - start) * this.share;
  }
}
