/**
 * Motion matching: a database of captured takes, and a graph node that plays the frames which best fit the stick.
 *
 * @module surefoot/matching
 */

export * from '../features/matching/index.js';
