import { Quaternion, Vector3 } from 'three';
import type { SavedFields } from '../../common/saved.js';
import type { Context } from '../../core/context.js';
import { stepCharacter } from '../../core/step-character.js';
import { GraphChooser } from '../../snapshot/graphs.js';
import type { ReplicationOptions } from '../options.js';
import { DeckTracker, moveOntoDeck, resumeDeck } from './deck.js';
import { digestOf } from './digest.js';
import { DrawnOffset } from './drawn-offset.js';
import { watchForMissedEvents } from './missed-events.js';
import { PoseOffset } from './pose-offset.js';
import { canPredict, loadState, saveState, type Hero, type PredictedState } from './state.js';

/** In metres, for a person. A teleport of over the first is drawn as a cut, and so is any error of over the second. */
export const [SHORTEST_CUT, LONGEST_ERROR] = [1, 5];

/** A player's character, on the server or on that player's client. Use it as a tick begins, before `beginTick`. */
export class Prediction {
  /** @internal */
  readonly offset: DrawnOffset;
  private readonly pose: PoseOffset;
  private readonly deck = new DeckTracker();
  private readonly graphs: GraphChooser;
  /** How many times the server had teleported it by the last correction. */
  private cuts: number | undefined;

  /** @internal */
  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    private readonly hero: Hero,
  ) {
    this.offset = new DrawnOffset(hero.controller);
    this.pose = new PoseOffset(hero, context.clock.dt);
    this.graphs = new GraphChooser(context);
  }

  /** False while only whole ticks of the server can move it: while it is down, staggers or rides. */
  get isPossible(): boolean {
    return canPredict(this.hero);
  }

  /** 16 bits that are the same on two sides whose characters will go on alike. */
  digest(): number {
    return digestOf(this.hero, saveState(this.context, this.options, this.hero, true));
  }

  /** Its state, exactly, for `correct`. */
  save(): SavedFields {
    const { context, options, hero, deck } = this;
    deck.update(hero.controller);
    return { ...saveState(context, options, hero, false), deck: deck.save(context, options.ids) };
  }

  /**
   * Goes back to a state from the server, and calls `replay` to catch up. The picture goes on from where it was, unless
   * that was a teleport. Returns how far the capsule moved, in metres.
   */
  correct(saved: SavedFields, replay: (step: () => void) => void): number {
    const { context, hero } = this;
    const { controller } = hero;
    const state = saved as PredictedState;
    const before = controller.position.clone();
    const [position, rotation] = [new Vector3(), new Quaternion()];
    controller.interpolate(1, position, rotation);
    const { cuts } = controller;
    const raiseMissed = watchForMissedEvents(context.events, hero);
    this.pose.across(() => this.rewind(state, replay));
    raiseMissed();

    const error = before.distanceTo(controller.position);
    const wasTeleported = state.cuts !== this.cuts || controller.cuts !== cuts;
    const isCut = error > (wasTeleported ? SHORTEST_CUT : LONGEST_ERROR) * controller.sizeFactor;
    this.cuts = state.cuts;
    controller.cuts = cuts + Number(isCut);
    if (isCut) this.cut();
    else this.offset.keepAt(position, rotation);
    return error;
  }

  /** Leaves it out of this tick, but for going along with its ground. With `isSmooth`, the picture slows gently. */
  skip(isSmooth = false): void {
    const { controller } = this.hero;
    this.context.skipped.add(this.hero);
    controller.isSkipped = true;
    if (!isSmooth) return;
    const travel = controller.position.clone().sub(controller.previousPosition);
    this.offset.add(travel.addScaledVector(controller.ground.velocity, -this.context.clock.dt));
  }

  /** Call on every tick, after any `correct` and before any `skip`. */
  advance(): void {
    this.deck.update(this.hero.controller);
    this.offset.advance(this.context.clock.dt);
    this.pose.advance();
  }

  /** Has the picture show it where it is, at once. */
  cut(): void {
    this.offset.clear();
    this.pose.clear();
  }

  private rewind(state: PredictedState, replay: (step: () => void) => void): void {
    const { context, options, hero } = this;
    const { controller } = hero;
    const { deck } = state;
    this.deck.update(controller);
    const isOnIt = deck?.entity && (state.controller.state as SavedFields).grounded;
    const body =
      deck && ((isOnIt ? options.ids.entityOf(deck.entity!)?.follow?.body : undefined) ?? this.deck.body);
    const deckVelocity = body && body === this.deck.body ? controller.baseVelocity.clone() : undefined;
    const moved = body ? { ...state, controller: moveOntoDeck(state.controller, deck, body) } : state;
    loadState(context, options, this.graphs, hero, moved);
    const { isInTick } = context.events;
    // What waits to be delivered is the game's to hear, and a replay would drop it.
    const pending = context.events.pending.splice(0);
    try {
      replay(() => canPredict(hero) && stepCharacter(context, hero, false));
    } finally {
      context.events.isInTick = isInTick;
      context.events.pending.unshift(...pending);
    }
    if (deckVelocity) resumeDeck(controller, deckVelocity);
  }
}
