import { Vector3, type Object3D } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { heightAt } from './floor.js';
import type { Sandbox } from './sandbox.js';

/** In metres: how far the camera keeps above the floor and its stairs. */
const CLEARANCE = 0.3;

/** A camera that is dragged round the floor, and stays above it at any tilt. */
export function addOrbit(
  { sim, camera, onReset }: Sandbox,
  canvas: HTMLElement,
  floor: Object3D,
): OrbitControls {
  camera.position.set(-1, 3, -8.5);
  const orbit = new OrbitControls(camera, canvas);
  orbit.target.set(-0.8, 1, 1);
  orbit.maxDistance = 30;
  orbit.update();
  orbit.saveState();
  onReset.push(() => orbit.reset());

  const place = new Vector3();
  sim.addSystem('frame', () => {
    floor.worldToLocal(place.copy(camera.position));
    const lowest = heightAt(floor, place) + CLEARANCE;
    if (place.y >= lowest) return;
    camera.position.copy(floor.localToWorld(place.setY(lowest)));
    camera.lookAt(orbit.target);
  });
  return orbit;
}
