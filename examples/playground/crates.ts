import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { BoxGeometry, CanvasTexture, Mesh, MeshLambertMaterial, SRGBColorSpace } from 'three';
import type { Game } from './game.js';

const SIZE = 0.7;
const STILL = { x: 0, y: 0, z: 0 };

function paintCrate(): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const pen = canvas.getContext('2d')!;
  pen.fillStyle = '#8a5a2e';
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = '#c48c4e';
  for (let plank = 0; plank < 5; plank++) pen.fillRect(0, 14 + plank * 20, 128, 18);
  for (const [width, color] of [
    [19, '#8a5a2e'],
    [15, '#e2b173'],
  ] as const) {
    Object.assign(pen, { lineWidth: width, strokeStyle: color });
    pen.stroke(new Path2D('M8 8H120V120H8ZM8 120L120 8'));
  }
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** A pyramid of dynamic bodies, to push, stand on and punch. */
export function addCrates({ sim, onRestart }: Game): void {
  const geometry = new BoxGeometry(SIZE, SIZE, SIZE);
  const material = new MeshLambertMaterial({ map: paintCrate() });
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4 - row; column++) {
      const x = -5.2 + (column + row / 2) * (SIZE + 0.05);
      const body = sim.physics.createRigidBody(
        RigidBodyDesc.dynamic().setTranslation(x, (row + 0.5) * SIZE, 7),
      );
      sim.physics.createCollider(ColliderDesc.cuboid(SIZE / 2, SIZE / 2, SIZE / 2).setMass(15), body);
      const start = body.translation();
      onRestart.push(() => {
        body.setTranslation(start, true);
        body.setRotation({ ...STILL, w: 1 }, true);
        body.setLinvel(STILL, true);
        body.setAngvel(STILL, true);
      });
      const mesh = new Mesh(geometry, material);
      mesh.castShadow = mesh.receiveShadow = true;
      sim.world.addComponent(sim.follow(mesh, body), 'crate', body);
    }
  }
}
