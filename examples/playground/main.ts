import { warmUp } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { buildNavmesh } from 'surefoot/navigation';
import { thirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';
import { openPage } from '../shared/page.js';
import { addCombat } from './combat.js';
import { addCrates } from './crates.js';
import { BINDINGS, type Game, type Thing } from './game.js';
import { addGoal } from './goal.js';
import { addGuards } from './guards.js';
import { addHeroPicker, spawnHero } from './hero.js';
import { addHud } from './hud.js';
import { createLevel } from './level.js';
import { addLockOn } from './lock-on.js';
import { addMenu } from './menu.js';
import { addMoves } from './moves.js';
import { addPickups } from './pickups.js';
import { addPlatforms } from './platforms.js';
import { addRecovery } from './recovery.js';
import { addRestarting } from './restart.js';
import { createScenery } from './scenery.js';
import { addSeesaw } from './seesaw.js';
import { addSparks } from './sparks.js';
import { addThingsToUse } from './things-to-use.js';
import { addTraversal } from './traversal.js';
import { addViews } from './views.js';

/** In m/s, for every hero: the level is too large for a character's own stroll. */
const WALK_SPEED = 1.4;

const level = createLevel();
const [mannequin, guard] = await Promise.all([
  loadMannequin(),
  loadMannequin(), // A second copy has materials of its own to recolour.
]);
const stage = await createStage<Thing>({ shadowRange: 20 });
const { sim, scene, camera, canvas } = stage;
scene.add(level, createScenery());
sim.addLevel(level);
const navmesh = await buildNavmesh(sim, level);

// Behind the loading screen, so that the first step and the first fall do not hitch.
stage.stop();
await warmUp(sim, [mannequin, guard]);
stage.start();

const hero = spawnHero(sim, mannequin);
const player = thirdPerson(sim, hero, { camera, element: canvas, bindings: BINDINGS, walkSpeed: WALK_SPEED });
const score = { gems: 0, allGems: 0, seconds: 0, won: false };
const game: Game = {
  stage,
  sim,
  scene,
  camera,
  hero,
  player,
  score,
  onRestart: [],
  burst: addSparks(sim, scene),
};

addMoves(game);
addTraversal(game);
addThingsToUse(game);
addCombat(game);
addLockOn(game);
addRecovery(game);
addGuards(game, guard, navmesh);
addPlatforms(game);
addSeesaw(game);
addCrates(game);
addPickups(game);
addGoal(game);
addHud(game);
addMenu(game);
addViews(game, navmesh);
addHeroPicker(game, mannequin);
addRestarting(game);
openPage({ sim, player, game });
