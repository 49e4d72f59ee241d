import { Vector3, type Mesh, type MeshStandardMaterial } from 'three';
import type { CharacterAsset } from 'surefoot';
import type { Navmesh } from 'surefoot/navigation';
import { traverse } from 'surefoot/traversal';
import { addBody } from './bodies.js';
import { addFists, attack, CHEST, isWalledOff, markBlows } from './combat.js';
import type { Fighter, Game } from './game.js';
import { SEA_LEVEL } from './recovery.js';

const POSTS = [new Vector3(-12, 0, -6), new Vector3(-16, 0, -12), new Vector3(13, 2, 16)];
const UNIFORM: Record<string, number> = { Shell: 0xc4283a, Suit: 0x2a1c26, Accent: 0xffd34d };
/** In metres: where a guard notices the hero, gives up, and stops to strike. */
const SIGHT = 6.5;
const LOST = 13;
const STRIKE = 1.35;
/** In metres: how far guards stand back from a hero that is down. */
const ROOM = 3;
/** In seconds. */
const PLAN_INTERVAL = 0.3;
const BLOW_INTERVAL = 1.8;
const LONGEST_FALL = 4;

type Guard = Fighter & Required<Pick<Fighter, 'guard'>>;

/** Guards steer by the same `control` component that the player writes, so they move by the same rules. */
export function addGuards(game: Game, character: CharacterAsset, navmesh: Navmesh): void {
  const { sim } = game;
  markBlows(character).scene.traverse((node) => {
    const material = (node as Partial<Mesh>).material as MeshStandardMaterial | undefined;
    material?.color.set(UNIFORM[material.name]);
  });
  const addGuard = (post: Vector3): void => {
    const rotation = { x: 0, y: post.z > 0 ? 1 : 0, z: 0, w: post.z > 0 ? 0 : 1 };
    const entity = sim.spawn({ character, position: post, rotation, controller: { rotationSharpness: 8 } });
    entity.object3d.name = 'Guard';
    sim.world.addComponent(entity, 'fighter', { team: 'guards', health: 4 });
    sim.world.addComponent(entity, 'guard', {
      post,
      chasing: false,
      nextPlan: 0,
      nextBlow: 0,
      secondsOut: 0,
    });
    addBody(sim, entity as Fighter);
    addFists(sim, entity as Fighter);
    // So that one who follows the hero into the pool swims.
    traverse(sim, entity, { ladders: false, ledges: false, wallRun: false });
  };
  POSTS.forEach(addGuard);

  const toHero = new Vector3();
  const heroChest = new Vector3();
  function think(entity: Guard, now: number): void {
    const { guard, control, transform } = entity;
    const { position } = transform;
    const distance = toHero.subVectors(game.hero.transform.position, position).length();
    guard.chasing = distance < (guard.chasing ? LOST : SIGHT);
    control.move.set(0, 0, 0);
    control.face = null;

    if (game.hero.fighter.sparedFor && guard.chasing) {
      entity.moveTo?.cancel();
      control.face = toHero.clone();
      if (distance < ROOM) control.move.copy(toHero).setY(0).setLength(-0.4);
      return;
    }
    heroChest.copy(game.hero.transform.position).y += CHEST;
    if (distance < STRIKE && !isWalledOff(sim, entity, heroChest)) {
      entity.moveTo?.cancel();
      control.face = toHero.clone();
      if (now < guard.nextBlow) return;
      guard.nextBlow = now + BLOW_INTERVAL;
      return attack(entity, 0.7);
    }
    // A moment's warning on arrival, so that the player can strike first.
    guard.nextBlow = Math.max(guard.nextBlow, now + 0.4);
    if (now < guard.nextPlan) return;
    guard.nextPlan = now + PLAN_INTERVAL;
    const speed = 0.75 * entity.controller.settings.groundMaxSpeed;
    if (guard.chasing) navmesh.moveTo(entity, game.hero.transform.position, { speed, tolerance: 0.7 });
    else if (position.distanceTo(guard.post) > 0.1) navmesh.moveTo(entity, guard.post);
  }

  const guards = sim.world.with('guard');
  game.onRestart.push(() => {
    for (const entity of [...guards]) sim.world.remove(entity);
    POSTS.forEach(addGuard);
  });
  sim.addSystem('control', (dt) => {
    for (const entity of [...guards] as Guard[]) {
      const { fighter, guard, ragdoll, transform } = entity;
      if (fighter.health <= 0) guard.secondsOut += dt;
      if (ragdoll?.resting || guard.secondsOut > LONGEST_FALL || transform.position.y < SEA_LEVEL) {
        game.burst(transform.position.clone().setY(transform.position.y + 0.3), UNIFORM.Shell, 40);
        sim.world.remove(entity);
      } else if (fighter.health > 0) think(entity, sim.tick * dt);
    }
  });
}
