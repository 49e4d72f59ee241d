import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Action, Character } from 'surefoot';

/** In seconds. */
const FADE = 0.25;
/** In seconds. A seek to the very end would wrap to the start. */
const LAST_INSTANT = 1e-4;
const SPEEDS = [-1, -0.5, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3];
/** In metres. A clip that loops this far is brought back before the floor ends. */
const FARTHEST = 700;
const UP = new Vector3(0, 1, 0);

export type Half = 'upperBody' | 'lowerBody';

/** Plays one clip in a loop, and any others over it. */
export class Deck {
  index = 0;
  speed = 1;
  current: Action | undefined;
  private readonly overlays = new Map<number, { action: Action; mask: Half | undefined }>();
  private isPaused = false;
  private laps = 0;

  constructor(private readonly hero: Character) {}

  get paused(): boolean {
    return this.isPaused;
  }

  // The actions are paused and not the animator, so that a fade or a slider still shows.
  set paused(paused: boolean) {
    this.isPaused = paused;
    this.applyClock();
  }

  play(index: number, fade = FADE): void {
    const { size } = this.hero.animator.clips;
    if (size === 0) return;
    this.index = MathUtils.euclideanModulo(index, size);
    this.current = this.hero.animator.play(this.index, { loop: true, fade });
    this.laps = 0;
    this.applyClock();
  }

  /** Lays a clip over the one that plays. A weight of 0 takes it off. */
  blend(index: number, weight: number, mask: Half | undefined): void {
    const known = this.overlays.get(index);
    if (known && weight > 0 && known.mask === mask) {
      known.action.weight = weight;
      return;
    }
    known?.action.stop(0);
    this.overlays.delete(index);
    if (weight === 0) return;
    const action = this.hero.animator.play(index, { layer: 10 + index, weight, mask, loop: true, fade: 0 });
    this.overlays.set(index, { action, mask });
    this.applyClock();
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[MathUtils.clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
    this.applyClock();
  }

  /** Goes to a time in the clip, and takes the character to where the clip has it then. */
  seek(time: number): void {
    const { current } = this;
    if (current) this.skip(MathUtils.clamp(time, 0, current.clip.duration - LAST_INSTANT) - current.time);
  }

  /** Seeks by some seconds, round the loop. */
  skip(seconds: number): void {
    const { current } = this;
    if (!current) return;
    const { motion, duration } = current.clip;
    const { position, rotation } = this.hero.transform;
    const { translation, yaw } = motion.between(current.time, current.time + seconds);
    current.seek(MathUtils.euclideanModulo(current.time + seconds, duration || 1));
    this.hero.controller.teleport(
      translation.applyQuaternion(rotation).add(position).setY(this.heightInLap()),
      new Quaternion().setFromAxisAngle(UP, yaw).premultiply(rotation),
    );
  }

  /** Call it on each tick. It starts each lap of a clip that climbs from the floor, and keeps off the floor's edge. */
  keepInView(): void {
    const { current } = this;
    const { transform, controller } = this.hero;
    if (transform.position.length() > FARTHEST) controller.teleport({ x: 0, y: 0, z: 0 });
    if (!current || current.completions === this.laps) return;
    this.laps = current.completions;
    if (current.clip.motion.channels.height)
      controller.teleport(transform.position.clone().setY(this.heightInLap()));
  }

  stop(): void {
    this.hero.animator.stop(FADE);
    this.overlays.clear();
    this.current = undefined;
  }

  private heightInLap(): number {
    const { clip, time } = this.current!;
    return Math.max(0, clip.motion.between(0, time).translation.y);
  }

  private applyClock(): void {
    for (const action of [this.current, ...Array.from(this.overlays.values(), (overlay) => overlay.action)]) {
      if (!action) continue;
      action.speed = this.speed;
      if (this.isPaused) action.pause();
      else action.resume();
    }
  }
}
