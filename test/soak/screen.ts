import { DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import type { Host } from '../bench/hosts/host.js';

/** One scene for the whole soak, with a renderer where there can be one. It is tiny, since it draws in software. */
export function createScreen(host: Host) {
  const sun = Object.assign(new DirectionalLight(), { castShadow: true });
  sun.shadow.mapSize.set(32, 32);
  const scene = new Scene().add(sun);
  const camera = new PerspectiveCamera(70);
  camera.position.set(0, 8, 22);
  camera.lookAt(0, 0, 0);
  const renderer = host.name === 'Chromium' ? new WebGLRenderer() : undefined;
  renderer?.setSize(32, 32);
  if (renderer) renderer.shadowMap.enabled = true;
  return {
    scene,
    camera,
    draw() {
      if (!renderer) return scene.updateMatrixWorld();
      renderer.render(scene, camera);
      if (renderer.info.render.triangles === 0) throw new Error('Nothing was drawn.');
    },
    counts: () => ({
      Objects: scene.children.length,
      ...(renderer && {
        Geometries: renderer.info.memory.geometries,
        Textures: renderer.info.memory.textures,
        Programs: renderer.info.programs!.length,
      }),
    }),
  };
}

export type Screen = ReturnType<typeof createScreen>;
