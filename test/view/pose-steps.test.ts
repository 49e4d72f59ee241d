import { loadCharacter } from 'surefoot';
import { Quaternion, Vector3 } from 'three';
import { expect, it, vi } from 'vitest';
import { puppet, still } from '../support/puppet.js';
import { onFloor } from '../support/stage.js';

const about = (x: number, y: number, z: number, angle: number) =>
  new Quaternion().setFromAxisAngle(new Vector3(x, y, z), angle);

async function facingLeft() {
  const sim = await onFloor();
  const character = await loadCharacter({ scene: puppet(), animations: [still('Idle'), still('Up', 1)] });
  const hero = sim.spawn({
    character,
    graph: { root: 'Idle' },
    position: { x: 5, y: 0, z: 0 },
    rotation: about(0, 1, 0, Math.PI / 2),
  });
  const handAfter = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) sim.update(1 / 60);
    const hand = hero.object3d.getObjectByName('Hand')!.getWorldPosition(new Vector3());
    return hand
      .sub(hero.transform.position)
      .toArray()
      .map((value) => +value.toFixed(4) + 0);
  };
  return { sim, hero, handAfter };
}

it("applies a user's pose steps in world space and in order, never accumulates, and leaves nothing behind", async () => {
  const { sim, hero, handAfter } = await facingLeft();
  expect(handAfter(1)).toEqual([0, 1.5, -0.8]);
  const removers = [
    sim.addPoseStep(hero, (pose) => pose.rotate('Arm', about(0, 0, 1, -Math.PI / 2)), 1),
    sim.addPoseStep(hero, (pose) => pose.rotate('Arm', about(1, 0, 0, Math.PI / 2))),
    sim.addPoseStep(hero, (pose) =>
      pose.setPosition('Chest', pose.getPosition('Chest', new Vector3()).add({ x: 0, y: -0.3, z: 0 })),
    ),
  ];
  expect(handAfter(600)).toEqual([0.6, 1.2, -0.2]);
  for (const remove of removers) remove();
  expect(handAfter(1)).toEqual([0, 1.5, -0.8]);
});

it('reports a pose step that throws, and still shows the pose', async () => {
  const { sim, hero, handAfter } = await facingLeft();
  const onError = vi.fn();
  sim.on('error', onError);
  sim.addPoseStep(hero, (pose) => pose.setPosition('Arm', { x: NaN, y: 0, z: 0 }));
  expect(handAfter(2)).toEqual([0, 1.5, -0.8]);
  expect(onError.mock.calls[0][0].error.message).toContain('(NaN, 0, 0)');
});

it('lets a pose step look at another character of the same rig', async () => {
  const { sim, hero, handAfter } = await facingLeft();
  const other = sim.spawn({ character: hero.character, graph: { root: 'Up' } });
  sim.addPoseStep(hero, () => {
    other.object3d.getObjectByName('Hand')!.getWorldPosition(new Vector3());
    other.animator.getJointPosition('Hand');
  });
  expect(handAfter(1)).toEqual([0, 1.5, -0.8]);
});
