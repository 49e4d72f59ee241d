/**
 * A renderer, a camera, a sky, a sun, the loop and a simulation, from one call.
 *
 * @module surefoot/stage
 */

export { createStage, type GameStage } from './game-stage.js';
export type { SkyOptions, StageOptions } from './options.js';
