import {
  Color,
  DataTexture,
  EquirectangularReflectionMapping,
  Fog,
  LinearFilter,
  SRGBColorSpace,
  type Scene,
  type Texture,
} from 'three';
import type { SkyOptions } from './options.js';

/** Of the gradient, from straight down to straight up. */
const ROWS = 128;
/** In metres. The fog hides where the drawn floor ends. */
const FOG_START = 30;
const FOG_END = 150;

/** A background and not a dome, so that no ray, level or far plane meets it. */
function createGradient(horizon: Color, zenith: Color): Texture {
  const pixels = new Uint8Array(4 * ROWS);
  const color = new Color();
  for (let row = 0; row < ROWS; row++) {
    const height = Math.max(0, Math.sin(Math.PI * ((row - 0.5) / ROWS - 0.5)));
    const hex = color.lerpColors(horizon, zenith, Math.min(1, 1.7 * height ** 0.7)).getHex();
    pixels.set([hex >> 16, (hex >> 8) & 255, hex & 255, 255], 4 * row);
  }
  return Object.assign(new DataTexture(pixels, 1, ROWS), {
    mapping: EquirectangularReflectionMapping,
    colorSpace: SRGBColorSpace,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** Gives a scene the background and the fog that it lacks. Returns what takes them away. */
export function addSky(scene: Scene, { horizon = 0xdcebf5, zenith = 0x3f8fe0 }: SkyOptions): () => void {
  const gradient = createGradient(new Color(horizon), new Color(zenith));
  const fog = new Fog(horizon, FOG_START, FOG_END);
  scene.background ??= gradient;
  scene.fog ??= fog;
  return () => {
    if (scene.background === gradient) scene.background = null;
    if (scene.fog === fog) scene.fog = null;
    gradient.dispose();
  };
}
