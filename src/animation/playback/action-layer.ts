import type { PoseRecipe } from '../pose/pose-recipe.js';
import type { Action } from './action.js';
import { CrossFade } from './cross-fade.js';
import { TIME_TOLERANCE, type Tick } from './tick.js';

/** A cover above this counts as 1, so that a rounding error does not let the layers below raise events. */
const WHOLE = 1 - 1e-9;

/** One action at a time over whatever is beneath, with those that are fading out and those that wait. */
export class ActionLayer {
  readonly queue: Action[] = [];
  /** `undefined` stands for what is beneath. */
  readonly fades = new CrossFade<Action | undefined>(undefined);
  inertia = 0;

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

  forEachPlaying(visit: (action: Action) => void): void {
    const { entries } = this.fades;
    for (let index = 0; index < entries.length; index++) {
      const { item } = entries[index];
      if (item) visit(item);
    }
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

  /** Advances this layer's actions, and lowers the weight left for the layers below. */
  advance(): void {
    const { tick, current } = this;
    const { entries } = this.fades;
    this.fades.advance(tick, this);
    let cover = 0;
    let rootCover = 0;
    for (let index = 0; index < entries.length; index++) {
      const { item: action, weight } = entries[index];
      if (!action) continue;
      const { mask } = action;
      action.updateOpacity(tick, action === current);
      const share = weight * action.opacity;
      const atRoot = mask ? share * mask.root : share;
      action.influence = tick.showing * share;
      action.rootShare = tick.showingAtRoot * atRoot;
      // Its own fade-out does not mute its events, or one at its very end would never be raised.
      action.audible = tick.showing * action.weight > 0 && action.outcome !== 'interrupted';
      tick.step = tick.dt * action.speed;
      action.advance(tick);
      if (action.justFinished) action.end(tick, 'finished');
      if (action.clip.additive) continue;
      cover += mask ? share * mask.least : share;
      rootCover += atRoot;
    }
    tick.showing *= cover > WHOLE ? 0 : 1 - cover;
    tick.showingAtRoot *= rootCover > WHOLE ? 0 : 1 - rootCover;
  }

  /** Lays the layer over the pose on top of the stack. */
  pose(recipe: PoseRecipe): void {
    const { length } = this.fades.entries;
    let members = 0;
    for (let index = 0; index < length; index++)
      if (this.offer(recipe, index, false)) recipe.blend(members++);
    if (members > 0) {
      recipe.coverByTotal();
      recipe.weight = 1;
      recipe.overlay();
    }
    for (let index = 0; index < length; index++) if (this.offer(recipe, index, true)) recipe.add();
  }

  /** An action has faded out. */
  drop(action: Action | undefined): void {
    if (!action) return;
    action.influence = 0;
    action.justFinished = false;
    action.end(this.tick, 'interrupted');
  }

  /** Pushes an entry's pose, and sets the recipe's weight to its share. Skips one with no share, or of the other kind. */
  private offer(recipe: PoseRecipe, index: number, additive: boolean): boolean {
    const { item: action, weight, lastWeight } = this.fades.entries[index];
    if (action?.clip.additive !== additive) return false;
    const { alpha } = recipe;
    const share = (1 - alpha) * (lastWeight * action.lastOpacity) + alpha * (weight * action.opacity);
    if (share <= 0) return false;
    recipe.pushClip(action);
    recipe.mask(action.mask);
    recipe.weight = share;
    return true;
  }

  /** Makes it the current one, and lets the last play on as it fades. */
  fadeIn(action: Action): void {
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
