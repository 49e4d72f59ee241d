import { MathUtils, type Camera } from 'three';
import type { Entity } from '../../index.js';
import { Fader } from './fader.js';
import { HeadMask } from './head-mask.js';

/** In head radii. The character starts to fade as the camera comes this near its eye. */
const FADE_FROM = 4;

/** Keeps a character from filling its own camera's picture. */
export class Veil {
  private readonly fader: Fader;
  private readonly headMask: HeadMask;

  constructor(camera: Camera) {
    this.fader = new Fader(camera);
    this.headMask = new HeadMask(camera);
  }

  /**
   * `fromEye` is how far the camera is from the character's eye, in head radii. On the way in, the character fades
   * out, loses its head unseen, and fades back.
   */
  apply(entity: Entity | undefined, opacity: number, fromEye: number): void {
    const isInHead = fromEye < 1;
    const share = isInHead
      ? 1 - MathUtils.smoothstep(fromEye, 0, 1)
      : MathUtils.smoothstep(fromEye, 1, FADE_FROM);
    this.headMask.apply(isInHead ? entity : undefined);
    this.fader.apply(entity?.object3d, opacity * share);
  }

  /** Shows the character as it is, and frees what was made for it. */
  clear(): void {
    this.headMask.apply(undefined);
    this.fader.clear();
  }
}
