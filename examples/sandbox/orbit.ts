import { Spherical, Vector3, type Object3D } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { heightAt } from './floor.js';
import type { Sandbox } from './sandbox.js';

/** In metres: how far the camera keeps above the floor and its stairs. */
const CLEARANCE = 0.3;
/** In radians: the steps in which it is swung up. */
const SWING = 0.002;

/** A camera that is dragged round the floor, and stays above it at any tilt. */
export function addOrbit(
  { sim, camera, onReset }: Sandbox,
  canvas: HTMLElement,
  floor: Object3D,
): OrbitControls {
  camera.position.set(-1, 3, -8.5);
  const orbit = new OrbitControls(camera, canvas);
  orbit.target.set(-0.8, 1, 1);
  Object.assign(orbit, { minDistance: 1, maxDistance: 30, maxPolarAngle: 0.65 * Math.PI });
  orbit.update();
  orbit.saveState();
  onReset.push(() => orbit.reset());

  const [place, offset, angles] = [new Vector3(), new Vector3(), new Spherical()];
  const depth = (): number => {
    floor.worldToLocal(place.copy(camera.position));
    return heightAt(floor, place) + CLEARANCE - place.y;
  };
  sim.addSystem('frame', () => {
    if (depth() <= 0) return;
    // Up along its orbit, so that it keeps its distance.
    angles.setFromVector3(offset.subVectors(camera.position, orbit.target));
    while (depth() > 0 && angles.phi > SWING) {
      angles.phi -= SWING;
      camera.position.setFromSpherical(angles).add(orbit.target);
    }
    // No angle is enough once the view has been panned under the floor.
    const rise = Math.max(0, 2 * depth());
    camera.position.y += rise;
    orbit.target.y += rise;
    camera.lookAt(orbit.target);
  });
  return orbit;
}
