import { ColliderDesc } from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { announce } from '../shared/banner.js';
import type { Game } from './game.js';
import { formatTime } from './hud.js';

const PLACE = new THREE.Vector3(-18, 6.3, 15.5);
const GOLD = 0xffc933;

/** A gate on the far tower, which opens once every gem is taken. */
export function addGoal(game: Game): void {
  const { sim, scene, score } = game;
  const frame = new THREE.MeshStandardMaterial({
    color: GOLD,
    emissive: GOLD,
    emissiveIntensity: 0.25,
    roughness: 0.4,
  });
  const light = new THREE.MeshBasicMaterial({
    color: 0x19e3c8,
    transparent: true,
    opacity: 0.6,
    side: THREE.DoubleSide,
  });
  const glow = new THREE.Mesh(new THREE.CircleGeometry(1.4, 40), light);
  const gate = new THREE.Mesh(new THREE.TorusGeometry(1.45, 0.15, 10, 40), frame).add(glow);
  gate.position.copy(PLACE);
  gate.rotation.y = 2.1;
  gate.castShadow = true;
  scene.add(gate);
  const sensor = sim.physics.createCollider(
    ColliderDesc.ball(0.8)
      .setTranslation(...PLACE.toArray())
      .setSensor(true),
  );

  sim.addSystem('afterPhysics', (dt) => {
    glow.visible = score.gems === score.allGems;
    if (!score.won) score.seconds += dt;
  });
  sim.on('sensorEnter', ({ entity, collider }) => {
    if (collider !== sensor || entity !== game.hero || score.won) return;
    if (score.gems < score.allGems) return announce(`The gate needs all ${score.allGems} gems.`);
    score.won = true;
    // Or the mouse could not reach "Play again".
    document.exitPointerLock?.();
    for (const color of [GOLD, 0x19e3c8, 0xff5d8f]) game.burst(PLACE, color, 40);
    announce(`You made it in ${formatTime(score.seconds)}!`, Infinity);
  });
}
