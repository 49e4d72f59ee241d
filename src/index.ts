export * from './character/index.js';
export type { Capsule, Entity, Follow } from './simulation/components.js';
export type { SimulationEvents } from './simulation/events.js';
export type { Level, LevelOptions } from './simulation/level/levels.js';
export { createSimulation, type Simulation, type SimulationOptions } from './simulation/simulation.js';
export type { SpawnOptions } from './simulation/spawn.js';
export type { Stage } from './simulation/user-systems.js';
