import { ColliderDesc, type World } from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SQUARE_METRES_EACH = 4.5;
const FOUNTAIN_RADIUS = 3.2;
const PLANTER_WIDTH = 2.4;

/** Trees in planters, on rings round the fountain. */
const PLANTERS = [15, 30, 45, 60, 75, 90].flatMap((radius, ring) =>
  Array.from({ length: 6 * (ring + 1) }, (_, index) =>
    new THREE.Vector3().setFromCylindricalCoords(radius, (Math.PI * (index + 0.5)) / (3 * (ring + 1)), 0),
  ),
);

const spots: THREE.Vector3[] = [];
let spotsTried = 0;

/** Spots spiral outwards, so that a crowd of any size is as dense as any other. */
export function findFreeSpot(index: number): THREE.Vector3 {
  while (spots.length <= index) {
    const radius = Math.sqrt((++spotsTried * SQUARE_METRES_EACH) / Math.PI);
    const spot = new THREE.Vector3().setFromCylindricalCoords(radius, spotsTried * GOLDEN_ANGLE, 0.02);
    if (radius > FOUNTAIN_RADIUS + 1 && PLANTERS.every((planter) => planter.distanceTo(spot) > PLANTER_WIDTH))
      spots.push(spot);
  }
  return spots[index];
}

/** The same shapes go into surefoot's world and the glue's. */
export function addColliders(physics: World): void {
  const half = PLANTER_WIDTH / 2;
  physics.createCollider(ColliderDesc.cuboid(120, 0.5, 120).setTranslation(0, -0.5, 0));
  physics.createCollider(ColliderDesc.cylinder(0.7, FOUNTAIN_RADIUS));
  for (const { x, z } of PLANTERS)
    physics.createCollider(ColliderDesc.cuboid(half, 0.7, half).setTranslation(x, 0, z));
}

function createPaving(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 512 });
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#a89f90';
  pen.fillRect(0, 0, 512, 512);
  for (let stone = 0; stone < 64; stone++) {
    pen.fillStyle = `hsl(36 20% ${THREE.MathUtils.randFloat(71, 77)}%)`;
    pen.fillRect(64 * (stone % 8) + 1, 64 * Math.floor(stone / 8) + 1, 62, 62);
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.repeat.setScalar(60);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.anisotropy = 8;
  return texture;
}

export function createPlaza(): THREE.Group {
  const solid = (color: number, shapes: THREE.BufferGeometry[]): THREE.Mesh => {
    const material = new THREE.MeshLambertMaterial({ color, flatShading: true });
    return Object.assign(new THREE.Mesh(mergeGeometries(shapes), material), {
      castShadow: true,
      receiveShadow: true,
    });
  };
  const atPlanters = (shape: THREE.BufferGeometry, y: number): THREE.BufferGeometry[] =>
    PLANTERS.map(({ x, z }) => shape.clone().translate(x, y, z));
  const disc = (top: number, bottom: number, height: number, y: number): THREE.BufferGeometry =>
    new THREE.CylinderGeometry(top, bottom, height, 24).translate(0, y, 0);
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(600, 600, 12, 12).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ map: createPaving() }),
  );
  ground.receiveShadow = true;
  return new THREE.Group().add(
    ground,
    solid(0xe8e2d6, [
      disc(FOUNTAIN_RADIUS, FOUNTAIN_RADIUS, 0.7, 0.35),
      disc(0.25, 0.5, 2.6, 1.9),
      disc(1.5, 0.4, 0.4, 1.9),
      disc(0.8, 0.25, 0.3, 3.1),
    ]),
    solid(0x58b4e0, [disc(2.85, 2.85, 0.04, 0.7), disc(1.35, 1.35, 0.04, 2.1), disc(0.68, 0.68, 0.04, 3.25)]),
    solid(0xb5714f, atPlanters(new THREE.BoxGeometry(PLANTER_WIDTH, 0.7, PLANTER_WIDTH), 0.35)),
    solid(0x7a5a40, atPlanters(new THREE.CylinderGeometry(0.12, 0.2, 2.6, 6), 2)),
    solid(0x6aa854, atPlanters(new THREE.BoxGeometry(PLANTER_WIDTH - 0.4, 0.1, PLANTER_WIDTH - 0.4), 0.7)),
    solid(0x5fa35a, atPlanters(new THREE.IcosahedronGeometry(1.5, 1), 4.2)),
  );
}
