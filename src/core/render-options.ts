import { Color } from 'three';
import { checkFlag } from '../animation/playback/playback-options.js';
import { describe } from '../common/checks.js';
import type { RenderOptions } from '../view/character-view.js';
import type { SpawnOptions } from './spawn.js';

/** The components for those of `spawn`'s options that say how a character is shown. */
export function createRenderOptions({ instanced, tint, fullDetail }: SpawnOptions): RenderOptions {
  checkFlag('instanced', instanced);
  checkFlag('fullDetail', fullDetail);
  const options: RenderOptions = {};
  if (instanced) options.instanced = true;
  if (instanced || tint !== undefined) options.tint = createTint(tint);
  if (fullDetail) options.fullDetail = true;
  return options;
}

function createTint(given: unknown): Color {
  if (given === undefined) return new Color();
  // Color leaves itself as it is when it cannot read what it is given.
  const tint = new Color(NaN, NaN, NaN);
  if (typeof given === 'string' || Number.isFinite(given) || (given as Color | null)?.isColor)
    tint.set(given as Color);
  if (Number.isFinite(tint.r + tint.g + tint.b)) return tint;
  throw new TypeError(
    `tint is ${describe(given)}. Give a Color, a number such as 0xff8800, or a CSS colour.`,
  );
}
