/**
 * Ways to get anywhere: swimming, ladders, ledges and walls, riding and carrying, and walking to a point.
 *
 * @module surefoot/traversal
 */

export * from '../features/attachment/index.js';
export * from '../features/move-to/index.js';
export * from '../features/traverse/index.js';
