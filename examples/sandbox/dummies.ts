import { Vector3, type Object3D } from 'three';
import type { CharacterAsset } from 'surefoot';
import type { Dummy, Sandbox } from './sandbox.js';

const FACING_BACK = { x: 0, y: 1, z: 0, w: 0 };
const STAIR_TOP = new Vector3(-3, 1.8, 4.3);
/** Up the low stairs and down again. */
const PATROL = [new Vector3(3, 0, -2.5), new Vector3(3, 0.9, 4)];
const WALK = 0.28;

/** Three powered ragdolls: one stands, one walks, and one waits at the top of the stairs. */
export function addDummies(
  sandbox: Sandbox,
  character: CharacterAsset,
  floor: Object3D,
): Record<'hero' | 'walker', Dummy> {
  const { sim, panel, dummies } = sandbox;
  const homes = [new Vector3(0, 0, -1), PATROL[0], STAIR_TOP];
  for (const position of homes) {
    const dummy = sim.spawn({
      character,
      position,
      rotation: FACING_BACK,
      controller: { rotationSharpness: 6 },
    });
    sim.ragdoll(dummy, { powered: true });
    dummies.push(dummy as Dummy);
  }
  const [hero, walker, stuntman] = dummies;

  function sendHome(dummy: Dummy): void {
    dummy.ragdoll.getUp({ clip: false, fade: 0 });
    dummy.controller.teleport(floor.localToWorld(homes[dummies.indexOf(dummy)].clone()), FACING_BACK);
  }

  let pushAt = Infinity;
  const actions = {
    getUp: true,
    push(): void {
      sendHome(stuntman);
      pushAt = sim.tick + 20;
    },
    reset: (): void => dummies.forEach(sendHome),
  };
  panel.add(actions, 'push').name('Push one down the stairs');
  panel.add(actions, 'reset').name('Send all home');
  panel.add(actions, 'getUp').name('Get up again');

  let goal = 1;
  sim.addSystem('control', () => {
    if (sim.tick === pushAt) stuntman.ragdoll.hit('chest', { x: 0, y: 0, z: -140 });
    const { move } = walker.control;
    floor.localToWorld(move.copy(PATROL[goal])).sub(walker.transform.position).setY(0);
    if (move.length() < 0.3) goal = 1 - goal;
    move.setLength(WALK);

    for (const dummy of dummies) {
      const { ragdoll, transform } = dummy;
      if (transform.position.y < -15) sendHome(dummy);
      else if (ragdoll.settings.strength === 0) ragdoll.fall();
      else if (ragdoll.resting && actions.getUp && dummy !== sandbox.held) ragdoll.getUp();
    }
  });
  return { hero, walker };
}
