import type { Camera, ColorRepresentation, Scene, WebGLRenderer } from 'three';
import type { Entity, Simulation } from '../index.js';

/** The colours of the sky. */
export interface SkyOptions {
  /** Overhead. Default a clear blue. */
  zenith?: ColorRepresentation;
  /** At the horizon and below it, and of the fog. Default a pale blue. */
  horizon?: ColorRepresentation;
}

/** The parts of a stage to bring yourself, to change or to leave out. */
export interface StageOptions<E extends Entity = Entity> {
  /** What to draw on. The page's styles size it. Default: a new one that fills the window. */
  canvas?: HTMLCanvasElement;
  /** In place of `canvas`. Its settings are left alone. Default: one with shadows and neutral tone mapping. */
  renderer?: WebGLRenderer;
  /** Default: a new one. A background or a fog that it has is kept. */
  scene?: Scene;
  /** Default: a perspective camera that looks at the origin. */
  camera?: Camera;
  /** A simulation that was made with the same `scene`. Default: a new one. */
  sim?: Simulation<E>;
  /** A gradient for a background, and fog to match. Default true. */
  sky?: boolean | SkyOptions;
  /** A sun that casts shadows, and the light of the sky. Default true. */
  sun?: boolean;
  /** A solid, tiled floor at y = 0, which reaches 1 km each way. Default false. */
  floor?: boolean;
  /** How far from the hero shadows are drawn, in metres. Less is sharper. Default 12. */
  shadowRange?: number;
  /** The height below which the hero respawns, in metres. `-Infinity` for none. Default −50. */
  killHeight?: number;
}

type Rule = [accepts: (value: unknown) => boolean, wanted: string];

const has = (value: unknown, member: string): boolean =>
  typeof value === 'object' && value !== null && member in value;
const isFlag = (value: unknown): boolean => typeof value === 'boolean';
const isSky = (value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  Object.keys(value).every((key) => key === 'zenith' || key === 'horizon');

const RULES: Record<keyof StageOptions, Rule> = {
  canvas: [(value) => has(value, 'getContext'), 'a <canvas> element'],
  renderer: [(value) => has(value, 'setAnimationLoop'), 'a three.js renderer'],
  scene: [(value) => has(value, 'isScene'), 'a three.js Scene'],
  camera: [(value) => has(value, 'isCamera'), 'a three.js Camera'],
  sim: [(value) => has(value, 'addSystem'), 'the result of "await createSimulation({ scene })"'],
  sky: [(value) => isFlag(value) || isSky(value), 'true, false or { zenith, horizon }'],
  sun: [isFlag, 'true or false'],
  floor: [isFlag, 'true or false'],
  shadowRange: [(value) => Number.isFinite(value) && (value as number) > 0, 'a number of metres above 0'],
  killHeight: [(value) => typeof value === 'number' && value < Infinity, 'a height, or -Infinity'],
};

export function checkOption(name: keyof StageOptions, value: unknown): void {
  const [accepts, wanted] = RULES[name];
  if (accepts(value)) return;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new TypeError(`The stage's "${name}" is ${shown}. Give ${wanted}.`);
}

export function checkOptions<E extends Entity>(options: StageOptions<E>): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) {
      throw new TypeError(`createStage() has no option "${name}". It has: ${Object.keys(RULES).join(', ')}.`);
    }
    if (value !== undefined) checkOption(name as keyof StageOptions, value);
  }
  if (options.canvas && options.renderer) {
    throw new TypeError('createStage() got a "canvas" and a "renderer", which has its own. Give only one.');
  }
  if (options.sim && !options.scene) {
    throw new TypeError('createStage() got a "sim" and no "scene". Give the scene that it was made with.');
  }
  if (!options.renderer && typeof document === 'undefined') {
    throw new Error('createStage() needs a page to draw on. With none, use createSimulation().');
  }
}
