import type { Mode, ModeAnimation, Pose } from '../../core/index.js';
import type { Stance } from './drawn/stance.js';
import type { MoveOption } from './options.js';
import type { Traverser } from './traverser.js';

/** What `traverse` has a character do. Getting on or off the top of a ladder is `ladder`, and a pull-up is `mantle`. */
export type TraversalMode =
  'swim' | 'ladder' | 'hang' | 'mantle' | 'vault' | 'wallRun' | 'wallJump' | 'dash' | 'slide';

/** A mode's members' names are those of saved state. */
export interface MoveState {
  /** Seconds since it began. */
  age: number;
}

/** Something that a character may begin on a tick. */
export interface Start {
  /** The option that turns it off. */
  readonly option: MoveOption;
  /** It does not begin while the character carries something, or for a long body. Default false. */
  readonly needsHands?: boolean;
  /** Returns whether it began. */
  tryStart(traverser: Traverser): boolean;
}

/** One movement mode of `traverse`. */
export interface Move<State extends MoveState = MoveState> {
  /** The name of the mode. */
  readonly name: string;
  readonly shownAs: TraversalMode;
  readonly traits: Pick<Mode, 'ignoresControl' | 'carries' | 'looksGrounded' | 'fade'>;
  /** The share of its usual turn toward the stick that is left. Default 0. */
  readonly steering?: number;
  /**
   * The members of its state that `draw` reads, which are all that other players are sent. For one called `x`, their
   * `previousX` is worked out there. Default none.
   */
  readonly drawnFrom?: readonly string[];
  /** The moves that may cut it short. */
  readonly yieldsTo?: readonly MoveOption[];
  createState(): State;
  /** Runs before the animator. It writes the velocity, or ends the move. */
  update(traverser: Traverser, state: State, dt: number): void;
  /** Runs once Rapier has stepped and before the capsule moves, so that it can keep up with what it holds. */
  follow?(traverser: Traverser, state: State, dt: number): void;
  /** On a remote character, carries the state on through a tick that brought no news of it. */
  coast?(state: State): void;
  animation?(traverser: Traverser, state: State): ModeAnimation | undefined;
  /** Says where a humanoid's body and limbs are drawn. */
  draw?(traverser: Traverser, state: State, pose: Pose, stance: Stance): void;
}
