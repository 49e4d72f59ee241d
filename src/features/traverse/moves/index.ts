import { ladder, ladderTop } from '../ladder/climb.js';
import { startLadder } from '../ladder/get-on.js';
import { plainClimb } from '../ledge/climb-onto.js';
import { hang, startHang } from '../ledge/hang.js';
import { startMantle } from '../ledge/start-mantle.js';
import type { Move, Start } from '../move.js';
import { startAirJump } from './air-jump.js';
import { dash, startDash } from './dash.js';
import { slide, startSlide } from './slide.js';
import { startSwim, swim } from './swim.js';
import { startWallJump, wallJump } from './wall-jump.js';
import { startWallRun, wallRun } from './wall-run.js';

export const MOVES: readonly Move[] = [
  swim,
  ladder,
  ladderTop,
  hang,
  plainClimb,
  wallRun,
  wallJump,
  dash,
  slide,
];

/** Of those that could begin on a tick, the first does. */
export const STARTS: readonly Start[] = [
  startLadder,
  startSwim,
  startHang,
  startMantle,
  startDash,
  startWallJump,
  startWallRun,
  startAirJump,
  startSlide,
];

export function findMove(name: string | undefined): Move | undefined {
  for (const move of MOVES) if (move.name === name) return move;
  return undefined;
}
