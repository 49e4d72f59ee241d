/**
 * Components and hooks for React Three Fiber.
 *
 * @module surefoot/react
 */

export { forgetCharacter, preloadCharacter, useCharacterAsset, type AssetSource } from './assets.js';
export { Bone, type BoneProps } from './bone.js';
export type { CharacterOptions } from './character-options.js';
export { Character, type CharacterProps } from './character.js';
export { useCharacter, usePlayer, useSimulation } from './contexts.js';
export { useCharacterEvent, useSimulationEvent, useSystem } from './hooks.js';
export { Level, type LevelProps } from './level.js';
export { Player, type PlayerProps } from './player.js';
export type { SharedSimulationProps } from './provider.js';
export { Simulation, type SimulationProps } from './simulation.js';
