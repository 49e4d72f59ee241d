import { ConeGeometry, Mesh, MeshBasicMaterial } from 'three';
import type { Game, Thing } from './game.js';

/** In metres. */
const RANGE = 14;
/** A guard is chosen before any crate that is less than this much nearer. */
const GUARD_PREFERENCE = 6;

/** Locks on to the nearest guard or crate. `thirdPerson` then faces it, strafes round it and keeps it in view. */
export function addLockOn(game: Game): void {
  const { sim, player, scene } = game;
  const marker = new Mesh(
    new ConeGeometry(0.13, 0.26, 4).rotateX(Math.PI),
    new MeshBasicMaterial({ color: 0xff3b30 }),
  );
  scene.add(marker);

  const distanceTo = ({ object3d, transform, crate }: Thing): number =>
    game.hero.transform.position.distanceTo(
      transform?.position ?? crate?.translation() ?? object3d!.position,
    );
  const cost = (thing: Thing): number => distanceTo(thing) - (thing.guard ? GUARD_PREFERENCE : 0);
  const isOut = (thing: Thing): boolean => !sim.world.has(thing) || thing.ragdoll?.state === 'fallen';
  const nearest = (): Thing | undefined =>
    sim.world.entities
      .filter((thing) => (thing.guard ?? thing.crate) && !isOut(thing) && distanceTo(thing) < RANGE)
      .sort((a, b) => cost(a) - cost(b))[0];

  sim.addSystem('control', () => {
    let { target } = game;
    if (player.input.pressed('lockOn')) target = target ? undefined : nearest();
    if (target && (isOut(target) || isOut(game.hero) || distanceTo(target) > RANGE + 2)) target = undefined;
    game.target = target;
    player.view.lockOn = target?.object3d ?? null;
    player.view.settings.shoulder = target ? 0.8 : 0;
  });
  sim.addSystem('frame', (seconds) => {
    const { target } = game;
    marker.visible = !!target;
    marker.rotation.y += 3 * seconds;
    if (target) marker.position.copy(target.object3d!.position).y += target.guard ? 2.15 : 0.8;
  });
}
