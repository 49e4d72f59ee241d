import { Vector3 } from 'three';
import type { Capsule, Character, Control, Entity, Prediction } from '../../index.js';
import {
  isRepeat,
  NO_INPUT,
  pressesOf,
  readControl,
  writeControl,
  writeStick,
  type Input,
  type Request,
} from '../input.js';
import type { Actions } from '../options.js';
import type { Correction } from '../wire/updates.js';
import type { History } from './history.js';

// In seconds.
/** How often the server is given a digest to check. */
const CHECK = 1 / 15;
/** It gives up a tick at most this often, to shorten the server's queue. */
const YIELD = 0.17;
/** It does so for this much surplus while it stands, and this much while it moves. */
const [SURPLUS_AT_REST, SURPLUS_MOVING] = [0.03, 0.1];

/** What a predictor needs of its client. */
export interface Rules {
  readonly dt: number;
  readonly history: History;
  /** By a request's number. Undefined for one that only the server knows. */
  readonly actions: readonly (Actions[string] | undefined)[];
  report(error: unknown): void;
}

/** Turns what the game writes to the hero's `control` into inputs, obeys them at once, and goes back over them when told. */
export class Predictor {
  /** False while the server alone moves the character. Its inputs are sent all the same. */
  isPredicting = false;
  /** The server is known to have taken the character, though that is not shown yet. */
  isDoomed = false;
  private readonly face = new Vector3();
  /** What the game wrote, while `control` holds the rounded copy. */
  private own: { move: Vector3; face: Control['face'] } | undefined;
  private replayed: Input | undefined;
  private isArmed = false;
  private presses = 0;
  private digest: number | undefined;
  private sinceYield = 0;
  /** Seconds of surplus, if it is time to give up another tick. */
  private mayYield = 0;

  constructor(
    private readonly rules: Rules,
    readonly hero: Entity & Capsule,
    readonly prediction: Prediction,
  ) {}

  /** Returns how far the character was moved, in metres. */
  correct({ state, sequence }: Correction): number {
    const { control } = this.hero;
    const own = { ...control, move: control.move.clone() };
    try {
      return this.prediction.correct(state, (step) => {
        for (const input of this.rules.history.after(sequence)) {
          if (input.digest !== undefined) input.digest = this.prediction.digest();
          writeControl(control, (this.replayed = input), this.face);
          step();
        }
      });
    } finally {
      this.replayed = undefined;
      const { move } = control;
      for (const name of Object.keys(control)) if (!(name in own)) delete control[name as 'face'];
      Object.assign(control, own, { move: move.copy(own.move) });
    }
  }

  /** Call as a tick begins, after any correction. `surplus` is how many inputs too many wait on the server. */
  beginTick(surplus: number): void {
    const { hero, prediction, rules } = this;
    const { dt, history } = rules;
    prediction.advance();
    this.sinceYield += dt;
    this.presses = pressesOf(hero.control);
    this.isArmed = true;
    this.mayYield = this.sinceYield >= YIELD ? surplus * dt : 0;
    const isChecked =
      this.isPredicting && !this.isDoomed && history.last % Math.max(Math.round(CHECK / dt), 1) === 0;
    this.digest = isChecked ? prediction.digest() : undefined;
  }

  /** Call once everything has written `control`, in a replay too. `take` gives the requests that are waiting. */
  obey(take: () => readonly Request[]): void {
    const { hero, replayed, face } = this;
    const { control } = hero;
    if (replayed) {
      writeStick(control, replayed, face);
      return this.run(replayed.requests);
    }
    if (!this.isArmed) return;
    this.isArmed = false;
    const input = readControl(control, this.presses, take());
    if (this.yieldsTo(input)) return this.isPredicting ? this.prediction.skip(true) : undefined;
    this.rules.history.add(Object.assign(input, { digest: this.digest }));
    if (!this.isPredicting) return;
    this.own = { move: control.move.clone(), face: control.face };
    // Every step more would have to be taken back.
    writeStick(control, this.isDoomed ? NO_INPUT : input, face);
    if (!this.isDoomed) this.run(input.requests);
  }

  /** Call once `control` has been obeyed. */
  giveControlBack(): void {
    const { own } = this;
    const { control } = this.hero;
    this.own = undefined;
    // Nothing consumes it on a remote character, and it would be sent again on every tick.
    if ('dash' in control && control.dash) control.dash = false;
    if (!own) return;
    control.move.copy(own.move);
    control.face = own.face;
  }

  /** It never gives up a tick on which the player does something new. */
  private yieldsTo(input: Input): boolean {
    const { velocity } = this.hero.controller;
    const isAtRest = !this.isPredicting || velocity.lengthSq() === 0;
    const isDue = this.mayYield >= (isAtRest ? SURPLUS_AT_REST : SURPLUS_MOVING);
    if (!isDue || !isRepeat(input, this.rules.history.newest ?? NO_INPUT)) return false;
    this.sinceYield = 0;
    return true;
  }

  private run(requests: readonly Request[]): void {
    for (const { action, data } of requests) {
      try {
        this.rules.actions[action]?.(this.hero as Character, structuredClone(data));
      } catch (error) {
        if (!this.replayed) this.rules.report(error);
      }
    }
  }
}
