import { Action, type Character, type Playback } from '../../../core/index.js';

/** The layer of natural motion's own actions: beneath those of movement modes, and so beneath all. */
export const OVERLAY_LAYER = -1100;

/** What is playing on a character, as far as natural motion cares. */
export class Survey {
  /** The share of the root held by gaits, idles, landings and overlays: the clips whose feet it places. */
  ownShare = 0;
  /** The part of that which clips that travel hold. */
  gaitShare = 0;
  /** The graph's landing, if it is playing. */
  landing: Playback | undefined;
  /** Natural motion's own action, unless that has been stopped. */
  overlay: Action | undefined;
  /** The game's action that has most of the root, if any has a share. */
  action: Action | undefined;
  /** Whether the graph plays something of the game's own, which an overlay would hide. */
  hasOtherClips = false;

  constructor(private readonly entity: Character) {}

  take(): this {
    this.ownShare = this.gaitShare = 0;
    this.landing = this.overlay = this.action = undefined;
    this.hasOtherClips = false;
    this.entity.animator.forEachPlaying(this.note);
    return this;
  }

  private readonly note = (playback: Playback): void => {
    const { name, additive, loops, motion } = playback.clip;
    const isStride =
      playback.hasGaitPlayer || (playback instanceof Action && playback.layer === OVERLAY_LAYER && loops);
    if (isStride && motion.speed > 0) this.gaitShare += playback.rootShare;
    if (playback instanceof Action) {
      if (playback.layer === OVERLAY_LAYER) {
        this.ownShare += playback.rootShare;
        if (playback.outcome !== 'interrupted') this.overlay = playback;
      } else if (!additive && playback.rootShare > (this.action?.rootShare ?? 0)) {
        this.action = playback;
      }
      return;
    }
    const { jump, fall, land } = this.entity.character.roles;
    if (name === land) this.landing = playback;
    const isOwn = playback.hasGaitPlayer || name === land || name === jump || name === fall;
    if (isOwn) this.ownShare += playback.rootShare;
    else this.hasOtherClips = true;
  };
}
