/**
 * A simulation for the inside of `@react-three/rapier`'s `<Physics>`. The rest is in `surefoot/react`.
 *
 * @module surefoot/react-rapier
 */

export { RapierSimulation } from './rapier-simulation.js';
