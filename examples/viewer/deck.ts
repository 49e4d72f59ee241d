import { MathUtils } from 'three';
import type { Action, Animator } from 'surefoot';

/** In seconds. */
const FADE = 0.25;
const SPEEDS = [-1, -0.5, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3];

export type Half = 'upperBody' | 'lowerBody';

/** Plays one clip in a loop, and any others over it. */
export class Deck {
  index = 0;
  speed = 1;
  current: Action | undefined;
  private readonly overlays = new Map<number, { action: Action; mask: Half | undefined }>();
  private isPaused = false;

  constructor(private readonly animator: Animator) {}

  get paused(): boolean {
    return this.isPaused;
  }

  // The actions are paused and not the animator, so that a fade or a slider still shows.
  set paused(paused: boolean) {
    this.isPaused = paused;
    this.applyClock();
  }

  play(index: number, fade = FADE): void {
    const { size } = this.animator.clips;
    if (size === 0) return;
    this.index = MathUtils.euclideanModulo(index, size);
    this.current = this.animator.play(this.index, { loop: true, fade });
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
    const action = this.animator.play(index, { layer: 10 + index, weight, mask, loop: true, fade: 0 });
    this.overlays.set(index, { action, mask });
    this.applyClock();
  }

  changeSpeed(steps: number): void {
    this.speed = SPEEDS[MathUtils.clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
    this.applyClock();
  }

  seek(time: number): void {
    this.current?.seek(MathUtils.clamp(time, 0, this.current.clip.duration));
  }

  /** Seeks by some seconds, round the loop. */
  skip(seconds: number): void {
    const { current } = this;
    if (current) this.seek(MathUtils.euclideanModulo(current.time + seconds, current.clip.duration || 1));
  }

  stop(): void {
    this.animator.stop(FADE);
    this.overlays.clear();
    this.current = undefined;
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
