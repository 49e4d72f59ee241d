import * as THREE from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';

const HORIZON = new THREE.Color(0xdcebf5);
const ZENITH = new THREE.Color(0x3f8fe0);

function createSky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(200, 16, 32);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, vertex) => {
    const height = Math.max(0, position.getY(vertex) / 200);
    return HORIZON.clone()
      .lerp(ZENITH, Math.min(1, 1.7 * height ** 0.6))
      .toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  const material = new THREE.MeshBasicMaterial({
    vertexColors: true,
    side: THREE.BackSide,
    fog: false,
    toneMapped: false,
  });
  return new THREE.Mesh(geometry, material);
}

export interface Stage {
  renderer: THREE.WebGLRenderer;
  scene: THREE.Scene;
  camera: THREE.PerspectiveCamera;
}

/** The renderer, the sky and the light. None of it is particular to surefoot. */
export function createStage(canvas: HTMLCanvasElement): Stage {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.NeutralToneMapping;
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 400);

  const sun = new SunLight(0xfff0d8, 2.4);
  sun.position.set(0.65, 1, -0.6);
  sun.castShadow = true;
  sun.shadow.camera.far = 45;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.normalBias = 0.03;
  sun.shadow.radius = 2;
  scene.add(sun, new THREE.HemisphereLight(0xcfe2ff, 0xd9c8b0, 1.75), createSky());
  scene.fog = new THREE.Fog(HORIZON, 30, 150);

  const resize = (): void => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight, false);
    camera.aspect = innerWidth / innerHeight;
    // An upright phone would otherwise see little to either side.
    camera.fov = camera.aspect < 1 ? 70 : 50;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();
  return { renderer, scene, camera };
}
