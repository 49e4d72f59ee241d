import { Timer } from 'three';
import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson } from 'surefoot/player';
import { addClimbing } from './climbing.js';
import { addCombat } from './combat.js';
import { addCrates } from './crates.js';
import { BINDINGS, type Game, type Thing } from './game.js';
import { addGoal } from './goal.js';
import { addGuards } from './guards.js';
import { addRespawning, spawnHero } from './hero.js';
import { addHud, byId } from './hud.js';
import { createLevel } from './level.js';
import { addLockOn } from './lock-on.js';
import { addMenu } from './menu.js';
import { addMoves } from './moves.js';
import { buildNavmesh } from '../shared/navmesh.js';
import { addPicker } from './picker.js';
import { addPickups } from './pickups.js';
import { addPlatforms } from './platforms.js';
import { createScenery } from './scenery.js';
import { addSeesaw } from './seesaw.js';
import { addSparks } from './sparks.js';
import { createStage } from './stage.js';

const { renderer, scene, camera } = createStage(document.querySelector('canvas')!);
const level = createLevel();
scene.add(level, createScenery());
const [sim, mannequin, guard, findPath] = await Promise.all([
  createSimulation<Thing>({ scene }),
  loadMannequin(),
  loadMannequin(), // A second copy has materials of its own to recolour.
  buildNavmesh(level),
]);
sim.addLevel(level);

const hero = spawnHero(sim, mannequin);
const player = thirdPerson(sim, hero, { camera, element: renderer.domElement, bindings: BINDINGS });
const score = { gems: 0, allGems: 0, seconds: 0, won: false };
const game: Game = { sim, scene, camera, hero, player, score, burst: addSparks(sim, scene) };

addMoves(game);
addClimbing(game);
addCombat(game);
addLockOn(game);
addRespawning(game);
addGuards(game, guard, findPath);
addPlatforms(game);
addSeesaw(game);
addCrates(game);
addPickups(game);
addGoal(game);
addHud(game);
addMenu(game);
addPicker(game, mannequin);

const timer = new Timer();
renderer.setAnimationLoop(() => {
  sim.update(timer.update().getDelta());
  renderer.render(scene, camera);
});
byId('status').hidden = true;
Object.assign(window, { sim, player, game });
