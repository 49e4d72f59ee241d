import type { Clip } from '../motion/pose.js';
import { attack1 } from './attack-1.js';
import { attack2 } from './attack-2.js';
import { crouchIdle } from './crouch-idle.js';
import { crouchWalk } from './crouch-walk.js';
import { fall } from './fall.js';
import { flinch } from './flinch.js';
import { getUpFaceDown } from './get-up-face-down.js';
import { getUpFaceUp } from './get-up-face-up.js';
import { idle } from './idle.js';
import { interactions } from './interaction/index.js';
import { jump } from './jump.js';
import { land } from './land.js';
import { mantle } from './mantle.js';
import { pivots } from './pivot.js';
import { roll } from './roll.js';
import { runs } from './run.js';
import { start } from './start.js';
import { stop } from './stop.js';
import { traversals } from './traversal/index.js';
import { turns } from './turn.js';
import { vault } from './vault.js';
import { walks } from './walk.js';
import { wave } from './wave.js';

export const CLIPS: Clip[] = [
  idle,
  ...walks,
  ...runs,
  jump,
  fall,
  land,
  roll,
  ...turns,
  crouchIdle,
  crouchWalk,
  attack1,
  attack2,
  wave,
  flinch,
  mantle,
  vault,
  getUpFaceUp,
  getUpFaceDown,
  start,
  stop,
  ...pivots,
  ...traversals,
  ...interactions,
];
