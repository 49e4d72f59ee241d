/** The ranks of what can take a character over. The highest moves it. Root motion and input are below all of them. */
export const PRIORITY = { attachment: 400, ragdoll: 300, warp: 200, mode: 100 } as const;

/** A claim to move a character, from `controller.takeOver` until `controller.handBack`. */
export interface Takeover {
  /** What `controller.mover` calls it. */
  readonly name: string;
  /** See `PRIORITY`. Of equals, the latest wins. */
  readonly priority: number;
  /** `steer` writes `controller.velocity`, and the built-in rules are skipped. Default false: it fills `rootMotion`. */
  readonly writesVelocity?: boolean;
  /** The character acts as if `control` asked for nothing. `control` itself is left alone. Default false. */
  readonly ignoresControl?: boolean;
  /** The character does not jump, and keeps no speed from impulses. Default false. */
  readonly holdsPath?: boolean;
  /** The graph is told that the character stands on ground, so that it plays no fall or landing. Default false. */
  readonly looksGrounded?: boolean;
  /** The character is disabled meanwhile, and the takeover moves it with `controller.carryTo`. Default false. */
  readonly carries?: boolean;
  /** Set it if only whole ticks can move the character. It ends the error of `stepCharacter` and its kin. */
  readonly whyUnpredictable?: string;
  /** Asks for this tick's motion, while nothing outranks it. `dt` is in seconds. */
  steer?(dt: number): void;
  /** Called in place of `steer` while something outranks it. */
  onOutranked?(): void;
  /** The character has been teleported. */
  onTeleport?(): void;
}
