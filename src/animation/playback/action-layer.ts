import { MathUtils } from 'three';
import type { PoseStack } from '../pose/pose-stack.js';
import type { SavedLayer } from '../saving/saved-animator.js';
import type { Action } from './action.js';
import { CrossFade } from './cross-fade.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

/** One action at a time over whatever is beneath, with those that are fading out and those that wait. */
export class ActionLayer {
  /** How far the layer hides what is beneath: everywhere, and at the root. */
  cover = 0;
  rootCover = 0;
  readonly queue: Action[] = [];
  /** `undefined` stands for what is beneath. */
  private readonly fades = new CrossFade<Action | undefined>(undefined);
  private inertia = 0;

  constructor(
    readonly index: number,
    private readonly tick: Tick,
  ) {}

  get current(): Action | undefined {
    return this.fades.current;
  }

  get isIdle(): boolean {
    return this.fades.entries.length === 1 && !this.current && this.queue.length === 0 && this.inertia === 0;
  }

  get actions(): Action[] {
    return this.fades.entries.flatMap(({ item }) => item ?? []);
  }

  play(action: Action): void {
    for (const waiting of this.queue.splice(0)) if (waiting !== action) waiting.end(this.tick, 'interrupted');
    if (this.current === action) return;
    this.current?.end(this.tick, 'interrupted');
    this.fadeIn(action);
  }

  enqueue(action: Action): void {
    if (this.current || this.queue.length > 0) this.queue.push(action);
    else this.fadeIn(action);
  }

  stop(action: Action, fade: number): void {
    if (this.queue.includes(action)) this.queue.splice(this.queue.indexOf(action), 1);
    if (action === this.current) this.fades.fadeTo(undefined, fade);
    action.end(this.tick, 'interrupted');
  }

  stopAll(fade?: number): void {
    for (const action of [...this.actions, ...this.queue]) this.stop(action, fade ?? action.fade);
  }

  /** Moves on to the next action, or back to what is beneath. */
  decide(): void {
    const { current, queue } = this;
    if (queue.length > 0) this.startWhenDue(queue[0]);
    else if (current?.done && !current.options.hold) this.fades.fadeTo(undefined, 0);
    if (this.inertia > 0) this.tick.inertialize(this.inertia);
    this.inertia = 0;
  }

  advance(influence: number, rootShare: number): void {
    const { tick, current } = this;
    this.fades.advance(tick, this);
    this.cover = this.rootCover = 0;
    for (const { item: action, weight } of this.fades.entries) {
      if (!action) continue;
      action.updateOpacity(tick, action === current);
      const share = weight * action.opacity;
      const atRoot = share * (action.mask?.root ?? 1);
      action.influence = influence * share;
      action.rootShare = rootShare * atRoot;
      // Its own fade-out does not silence it, or an event at its very end would never be heard.
      action.audible = influence * action.weight > 0 && action.outcome !== 'interrupted';
      action.advance(tick, tick.dt * action.speed);
      if (action.justFinished) action.end(tick, 'finished');
      if (action.clip.additive) continue;
      this.cover += share * (action.mask?.least ?? 1);
      this.rootCover += atRoot;
    }
  }

  /** Lays the layer over the pose on top of the stack. */
  pose(stack: PoseStack, alpha: number): void {
    let members = 0;
    for (let index = 0; index < this.fades.entries.length; index++) {
      const share = this.push(stack, index, alpha, false);
      if (share > 0) stack.blend(members++, share);
    }
    if (members > 0) {
      stack.coverByTotal();
      stack.overlay(1);
    }
    for (let index = 0; index < this.fades.entries.length; index++) {
      const share = this.push(stack, index, alpha, true);
      if (share > 0) stack.add(share);
    }
  }

  /** An action has faded out. */
  drop(action: Action | undefined): void {
    if (!action) return;
    action.influence = 0;
    action.justFinished = false;
    action.end(this.tick, 'interrupted');
  }

  save(): SavedLayer {
    const fade = this.fades.save((action) => action?.serial ?? null);
    return { index: this.index, fade, queue: this.queue.map(({ serial }) => serial), inertia: this.inertia };
  }

  /** With no state, it becomes idle. */
  load(saved: SavedLayer | undefined, actions: ReadonlyMap<number, Action>): void {
    if (saved) this.fades.load(saved.fade, (serial) => (serial === null ? undefined : actions.get(serial)));
    else this.fades.reset(undefined);
    this.queue.splice(0, Infinity, ...(saved?.queue ?? []).map((serial) => actions.get(serial)!));
    this.inertia = saved?.inertia ?? 0;
  }

  /** Pushes an entry's pose if it is of the kind asked for and has a share, which it returns. */
  private push(stack: PoseStack, index: number, alpha: number, additive: boolean): number {
    const { item: action, weight, lastWeight } = this.fades.entries[index];
    if (action?.clip.additive !== additive) return 0;
    const share = MathUtils.lerp(lastWeight * action.lastOpacity, weight * action.opacity, alpha);
    if (share <= 0) return 0;
    stack.pushClip(action.clip.frames.address, action.timeAt(alpha));
    stack.thin(1, action.mask);
    return share;
  }

  private fadeIn(action: Action): void {
    this.inertia = action.options.inertialize ? action.fade : 0;
    this.fades.fadeTo(action, action.options.inertialize ? 0 : action.fade);
  }

  private startWhenDue(next: Action): void {
    const { current } = this;
    if (current) {
      const pace = current.paused ? 0 : Math.abs(current.speed);
      const overlap = next.options.inertialize ? 0 : next.fade * pace;
      const isEnding = current.left <= overlap + TIME_TOLERANCE;
      const endsLap =
        current.left === Infinity && current.leftInPass <= Math.max(overlap, this.tick.dt * pace);
      const { queue } = next.options;
      const mayCancel = current.cursor?.isOpen(typeof queue === 'string' ? queue : 'cancel');
      if (!isEnding && !endsLap && !mayCancel) return;
      if (!isEnding) current.end(this.tick, 'interrupted');
    }
    this.queue.shift();
    this.fadeIn(next);
  }
}
