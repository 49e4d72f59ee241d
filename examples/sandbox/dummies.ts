import { Vector3, type Object3D } from 'three';
import type { CharacterAsset } from 'surefoot';
import { announce } from '../shared/banner.js';
import { graphFor } from '../shared/gaits.js';
import { LOWEST, type Dummy, type Sandbox } from './sandbox.js';
import { PATROL } from './walker.js';

const FACING_BACK = { x: 0, y: 1, z: 0, w: 0 };
/** One stands, one walks, and one waits at the top of the stairs. */
const FIRST_HOMES = [new Vector3(0, 0, -1), PATROL[0], new Vector3(-3, 1.8, 4.3)];
/** For those that are added, clear of the walker's way. */
const MORE_HOMES = [-1, -2.5, -4].flatMap((z) => [1.3, -1.3, -2.6].map((x) => new Vector3(x, 0, z)));

/** Powered ragdolls, which get up again by themselves. Returns what makes them all of a character. */
export function addDummies(sandbox: Sandbox, floor: Object3D): (character: CharacterAsset) => void {
  const { sim, panel, dummies } = sandbox;

  function spawn(character: CharacterAsset, home: Vector3): void {
    const entity = sim.spawn({
      character,
      graph: graphFor(character),
      position: floor.localToWorld(home.clone()),
      rotation: FACING_BACK,
      controller: { rotationSharpness: 6 },
    });
    const dummy = Object.assign(entity, { home, placedAt: sim.tick }) as Dummy;
    dummies.push(dummy);
    sim.ragdoll(dummy, { powered: true, balance: actions.balance, brace: actions.brace });
    for (const prepare of sandbox.onDummy) prepare(dummy);
  }

  function recast(character: CharacterAsset, homes: Vector3[]): void {
    sandbox.held = undefined;
    pushAt = Infinity;
    for (const dummy of dummies.splice(0)) sim.world.remove(dummy);
    for (const home of homes) spawn(character, home);
    Object.assign(window, { hero: dummies[0] });
  }

  function sendHome(dummy: Dummy): void {
    dummy.ragdoll.getUp({ clip: false, fade: 0 });
    dummy.animator.stop(0);
    dummy.controller.teleport(floor.localToWorld(dummy.home.clone()), FACING_BACK);
    dummy.controller.velocity.set(0, 0, 0);
    dummy.placedAt = sim.tick;
  }

  let pushAt = Infinity;
  const actions = {
    getUp: true,
    balance: true,
    brace: true,
    shove: (): void =>
      dummies[0].ragdoll.hit('chest', { x: 0, y: 0, z: 1.6 * dummies[0].ragdoll.settings.knockDown }),
    add(): void {
      const home = MORE_HOMES.at(dummies.length - FIRST_HOMES.length);
      if (home) spawn(dummies[0].character, home);
      else announce('There is no room for more dummies. “Reset everything” clears them.');
    },
    push(): void {
      sendHome(dummies[2]);
      pushAt = sim.tick + 20;
    },
    sendHome: (): void => dummies.forEach(sendHome),
  };
  const folder = panel.addFolder('Dummies');
  folder.add(actions, 'add').name('Add a dummy');
  folder.add(actions, 'shove').name('Shove one');
  folder.add(actions, 'push').name('Push one down the stairs');
  folder.add(actions, 'sendHome').name('Send all home');
  folder.add(actions, 'getUp').name('Get up again');
  for (const [setting, label] of [
    ['balance', 'Step to keep balance'],
    ['brace', 'Brace in a fall'],
  ] as const) {
    const apply = (isOn: boolean): void =>
      dummies.forEach(({ ragdoll }) => (ragdoll.settings[setting] = isOn));
    folder.add(actions, setting).name(label).onChange(apply);
  }
  sandbox.onReset.push(() => recast(dummies[0].character, FIRST_HOMES));

  sim.addSystem('control', () => {
    if (sim.tick === pushAt) dummies[2].ragdoll.hit('chest', { x: 0, y: 0, z: -220 });
    for (const dummy of dummies) {
      const { ragdoll, transform } = dummy;
      if (transform.position.y < LOWEST) sendHome(dummy);
      else if (ragdoll.settings.strength === 0) ragdoll.fall();
      else if (ragdoll.resting && actions.getUp && dummy !== sandbox.held) ragdoll.getUp();
    }
  });
  return (character) =>
    recast(character, [...FIRST_HOMES, ...dummies.slice(FIRST_HOMES.length).map(({ home }) => home)]);
}
