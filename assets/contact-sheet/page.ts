import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** One strip of the sheet: a clip seen from one side. */
export interface Row {
  url: string;
  /** Left out, the rest pose. */
  clip?: string;
  /** One for each frame: the share of the clip that has passed, and the camera's degrees round from the front. */
  shots: { phase: number; azimuth: number }[];
}

export interface Sheet {
  rows: Row[];
  /** Of one frame, in pixels. */
  width: number;
  height: number;
  /** The height that the camera looks at, and how much it takes in, in metres. */
  centre: number;
  span: number;
}

const CAMERA_DISTANCE = 8;

function createStage(): { scene: THREE.Scene; sun: THREE.DirectionalLight } {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('#9fb0c2');
  const sun = new THREE.DirectionalLight('white', 2.2);
  sun.castShadow = true;
  sun.shadow.normalBias = 0.03;
  sun.shadow.camera = new THREE.OrthographicCamera(-1.5, 1.5, 1.5, -1.5, 0.1, 12);
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(16, 16),
    new THREE.MeshLambertMaterial({ color: '#8793a1' }),
  );
  floor.rotateX(-Math.PI / 2).receiveShadow = true;
  const grid = new THREE.GridHelper(16, 32, '#66717e', '#66717e').translateY(0.001);
  scene.add(sun, sun.target, floor, grid, new THREE.HemisphereLight('white', '#555a66', 1.4));
  return { scene, sun };
}

/** Draws the sheet, and returns it as a PNG data URL. */
export async function drawSheet({ rows, width, height, centre, span }: Sheet): Promise<string> {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  const fov = THREE.MathUtils.radToDeg(2 * Math.atan(span / 2 / CAMERA_DISTANCE));
  const camera = new THREE.PerspectiveCamera(fov, width / height, 1, 40);
  const { scene, sun } = createStage();
  const canvas = document.createElement('canvas');
  canvas.width = width * rows[0].shots.length;
  canvas.height = height * rows.length;
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.font = '13px sans-serif';

  for (const [row, { url, clip: name, shots }] of rows.entries()) {
    const { scene: model, animations } = await new GLTFLoader().loadAsync(url);
    const clip = animations.find((candidate) => candidate.name === name);
    if (name && !clip)
      throw new Error(`No clip "${name}". The file has: ${animations.map((a) => a.name).join(', ')}.`);
    let hips: THREE.Object3D | undefined;
    model.traverse((node) => {
      Object.assign(node, { castShadow: true, frustumCulled: false });
      if (/hips|pelvis/i.test(node.name)) hips ??= node;
    });
    scene.add(model);
    const mixer = new THREE.AnimationMixer(model);
    if (clip) mixer.clipAction(clip).play();

    shots.forEach(({ phase, azimuth }, column) => {
      const time = Math.min(phase, 0.9999) * (clip?.duration ?? 0);
      mixer.setTime(time);
      const target = (hips ?? model).getWorldPosition(sun.target.position).setY(centre);
      const angle = THREE.MathUtils.degToRad(azimuth);
      camera.position.setFromSphericalCoords(CAMERA_DISTANCE, 1.48, angle).add(target);
      camera.lookAt(target);
      sun.position.setFromSphericalCoords(6, 0.8, angle + 0.7).add(target);
      renderer.render(scene, camera);
      context.drawImage(renderer.domElement, column * width, row * height);
      context.fillText(`${name ?? 'Rest'} ${time.toFixed(2)}`, column * width + 4, row * height + 14);
    });
    scene.remove(model);
  }
  return canvas.toDataURL();
}
