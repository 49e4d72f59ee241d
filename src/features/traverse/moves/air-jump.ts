import { Vector3 } from 'three';
import { Action, MODE_LAYER } from '../../../core/index.js';
import type { Start } from '../move.js';
import type { Traverser } from '../traverser.js';
import { castFrom } from './surface.js';

/** In seconds. */
const FADE = 0.08;

const down = /* @__PURE__ */ new Vector3();

/** A jump that is pressed just before a landing is left to the controller's buffer. */
function isAboutToLand(traverser: Traverser): boolean {
  const { controller, rise } = traverser;
  const fall = -rise * controller.settings.jumpBufferTime;
  return fall > 0 && castFrom(traverser, controller.radius, down.copy(controller.up).negate(), fall);
}

export const startAirJump: Start = {
  option: 'airJump',
  tryStart(traverser) {
    const { controller, memory, entity, clips } = traverser;
    if (!traverser.wantsJump || controller.canJump) return false;
    if (memory.airJumps + 1 > traverser.setting('airJump', 'count') || isAboutToLand(traverser)) return false;
    traverser.consumeJump();
    memory.airJumps++;
    controller.jump();
    // In the modes' layer, so that the next mode's clip replaces it.
    if (clips.airJump)
      entity.animator?.play(clips.airJump, { layer: MODE_LAYER, fade: FADE, rootMotion: false, steer: true });
    traverser.course.raise.airJumped(entity, {});
    return true;
  },
};

/** A somersault must not go on once the character has landed, or something else has taken it over. */
export function endAirJump({ entity: { animator }, clips: { airJump } }: Traverser): void {
  if (!animator || !airJump || !animator.isPlaying(airJump)) return;
  for (const playback of animator.playing)
    if (playback instanceof Action && playback.clip === airJump && playback.layer === MODE_LAYER)
      playback.stop();
}
