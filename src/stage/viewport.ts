import {
  NeutralToneMapping,
  PerspectiveCamera,
  WebGLRenderer,
  type Camera,
  type OrthographicCamera,
} from 'three';

/** In degrees, from top to bottom. An upright phone would see little to either side with the usual one. */
const USUAL_FOV = 50;
const UPRIGHT_FOV = 70;
/** More pixels than this cost much and show little. */
export const HIGHEST_PIXEL_RATIO = 2;

/** The field of view last given to each camera of ours. Once the user sets another, it is theirs. */
const givenFovs = /* @__PURE__ */ new WeakMap<Camera, number>();

export function createRenderer(canvas: HTMLCanvasElement | undefined): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = NeutralToneMapping;
  return renderer;
}

/** Puts a canvas over the window, behind whatever the page has positioned. */
export function fillWindow(canvas: HTMLCanvasElement): void {
  canvas.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%';
  canvas.ownerDocument.body.prepend(canvas);
}

/** Gives a renderer as many pixels as its canvas covers, of a size in CSS pixels. */
export function fitRenderer(renderer: WebGLRenderer, width: number, height: number): void {
  const canvas = renderer.domElement;
  renderer.setSize(width, height, false);
  // A canvas that no style sizes takes its size from its pixels, and on a dense screen would grow for ever.
  if (canvas.clientWidth !== width && canvas.clientHeight !== height) {
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
}

export function createCamera(): PerspectiveCamera {
  const camera = new PerspectiveCamera(USUAL_FOV, 1, 0.1, 400);
  camera.position.set(2, 1.8, 4);
  camera.lookAt(0, 1, 0);
  givenFovs.set(camera, camera.fov);
  return camera;
}

/** Gives a camera the shape of the canvas, and keeps how much it sees from top to bottom. */
export function fitCamera(camera: Camera, aspect: number): void {
  if ('isPerspectiveCamera' in camera) {
    const lens = camera as PerspectiveCamera;
    lens.aspect = aspect;
    if (givenFovs.get(lens) === lens.fov)
      givenFovs.set(lens, (lens.fov = aspect < 1 ? UPRIGHT_FOV : USUAL_FOV));
    lens.updateProjectionMatrix();
  } else if ('isOrthographicCamera' in camera) {
    const lens = camera as OrthographicCamera;
    const [middle, half] = [(lens.left + lens.right) / 2, (aspect * (lens.top - lens.bottom)) / 2];
    Object.assign(lens, { left: middle - half, right: middle + half }).updateProjectionMatrix();
  }
}
