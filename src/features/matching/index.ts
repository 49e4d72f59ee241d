export type { LeftOut } from './build/prepare.js';
export type { Coverage, GaitCoverage } from './data/coverage.js';
export type { TakeInfo } from './data/take.js';
export type { BuildMotionDatabaseOptions, MotionDatabase, MotionTake } from './database.js';
export { matchMotion, type MatchMotionOptions } from './match-motion.js';
export { buildMotionDatabase, loadMotionDatabase } from './open.js';
export type { Match, MotionMatching, PathPoint } from './play/handle.js';
export { motionMatchings, type Matchings } from './play/plugin.js';
