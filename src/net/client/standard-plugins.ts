// For a simulation from `surefoot/core`, which has none of these until it is told.
export { leading, naturalMotions, ragdolls, warping } from '../../index.js';
