import type { Simulation } from 'surefoot';
import { addLadder, addWater } from 'surefoot/traversal';
import { BoxGeometry, Mesh, MeshLambertMaterial, type Group } from 'three';
import { createLadder } from '../../examples/shared/ladder.js';
import type { Box, Course } from './courses.js';

export function meshOf(
  [left, right, bottom, top, near, far, tilt = 0]: Box,
  material?: MeshLambertMaterial,
): Mesh {
  const mesh = new Mesh(new BoxGeometry(right - left, top - bottom, far - near), material);
  mesh.position.set((left + right) / 2, (bottom + top) / 2, (near + far) / 2);
  mesh.rotation.x = tilt;
  return Object.assign(mesh, { receiveShadow: true });
}

export function buildCourse(sim: Simulation, { blocks, ladder, water }: Course, level: Group): void {
  level.add(
    ...blocks.map((box, index) =>
      meshOf(box, new MeshLambertMaterial({ color: index ? '#b99a7a' : '#8793a1' })),
    ),
  );
  if (ladder) {
    const object = createLadder(ladder.height, ladder.spacing)
      .translateZ(ladder.z)
      .rotateX(ladder.lean ?? 0);
    level.add(object);
    addLadder(sim, object);
  }
  sim.addLevel(level);
  if (!water) return;
  const pool = meshOf(water, new MeshLambertMaterial({ color: '#2f7fd0', transparent: true, opacity: 0.3 }));
  level.add(pool);
  addWater(sim, pool);
}
