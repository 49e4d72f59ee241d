import * as THREE from 'three';
import type { Simulation } from 'surefoot';
import type { Game, Thing } from './game.js';

const MOST = 128;
/** In seconds. */
const LIFE = 0.7;

/** Decoration, so it runs on the frame and not on the tick. */
export function addSparks(sim: Simulation<Thing>, scene: THREE.Scene): Game['burst'] {
  const mesh = new THREE.InstancedMesh(
    new THREE.OctahedronGeometry(0.06),
    new THREE.MeshBasicMaterial(),
    MOST,
  );
  mesh.frustumCulled = false;
  mesh.setColorAt(0, new THREE.Color());
  scene.add(mesh);
  const sparks = Array.from({ length: MOST }, () => ({
    at: new THREE.Vector3(),
    velocity: new THREE.Vector3(),
    left: 0,
  }));
  const matrix = new THREE.Matrix4();
  let next = 0;

  sim.addSystem('frame', (frame) => {
    const seconds = sim.paused ? 0 : frame * sim.timeScale;
    sparks.forEach((spark, index) => {
      spark.left = Math.max(0, spark.left - seconds);
      if (spark.left > 0)
        spark.at.addScaledVector(spark.velocity, seconds).y -= 2 * seconds * (LIFE - spark.left);
      const size = spark.left / LIFE;
      mesh.setMatrixAt(index, matrix.makeScale(size, size, size).setPosition(spark.at));
    });
    mesh.instanceMatrix.needsUpdate = true;
  });

  return (position, color, count = 12) => {
    for (; count > 0; count--, next = (next + 1) % MOST) {
      sparks[next].at.copy(position);
      sparks[next].velocity.randomDirection().multiplyScalar(THREE.MathUtils.randFloat(1, 3.5));
      sparks[next].left = LIFE;
      mesh.setColorAt(next, new THREE.Color(color));
    }
    mesh.instanceColor!.needsUpdate = true;
  };
}
