import { ColliderDesc, type Collider } from '@dimforge/rapier3d-compat';
import { Mesh, MeshStandardMaterial, OctahedronGeometry } from 'three';
import { announce } from '../shared/banner.js';
import type { Triple } from '../shared/shapes.js';
import type { Game } from './game.js';

const COLOR = 0x19e3c8;
const GEMS: Triple[] = [
  [4.5, 3, 13.5], // up the stairs
  [-3.5, 6, 15.5], // up the lift
  [-4.1, 0.9, 8.3], // behind the crates
  [-11, 4.4, 9], // a jump from the spinner's perch
  [15, 0.6, -0.5], // in the crawl space
  [14.5, 4.3, -10], // a jump from the seesaw, before it tips
  [-16.5, 1, -8], // among the guards
];

/** Gems are Rapier sensors, which characters report as they enter. */
export function addPickups(game: Game): void {
  const { sim, scene, score } = game;
  const geometry = new OctahedronGeometry(0.27).scale(1, 1.45, 1);
  const material = new MeshStandardMaterial({
    color: COLOR,
    emissive: COLOR,
    emissiveIntensity: 0.35,
    roughness: 0.3,
  });
  const gems = new Map<Collider, Mesh>();
  const addGem = (place: Triple): void => {
    const gem = new Mesh(geometry, material);
    gem.position.set(...place);
    gem.castShadow = true;
    scene.add(gem);
    gems.set(
      sim.physics.createCollider(
        ColliderDesc.ball(0.5)
          .setTranslation(...place)
          .setSensor(true),
      ),
      gem,
    );
  };
  const take = (collider: Collider): void => {
    gems.get(collider)!.removeFromParent();
    gems.delete(collider);
    sim.physics.removeCollider(collider, false);
  };
  GEMS.forEach(addGem);
  score.allGems = gems.size;
  game.onRestart.push(() => {
    for (const collider of gems.keys()) take(collider);
    GEMS.forEach(addGem);
  });

  sim.on('sensorEnter', ({ entity, collider }) => {
    const gem = gems.get(collider);
    if (!gem || entity !== game.hero) return;
    take(collider);
    game.burst(gem.position, COLOR, 24);
    score.gems++;
    announce(gems.size > 0 ? `${gems.size} to go` : 'The gate is open! Ride the lifts to the far tower.');
  });
  sim.addSystem('frame', (seconds) => gems.forEach((gem) => gem.rotateY(2 * seconds)));
}
