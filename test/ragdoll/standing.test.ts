import { ColliderDesc, Ray, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import type { CharacterAsset, RagdollOptions } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { drawnAt, drawnBones, FALLERS, farthest } from '../support/falls.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

/** Two characters that walk alike, in worlds of their own. Only `hero` has a ragdoll. */
async function twins(character: CharacterAsset, options: RagdollOptions, pace = 0.3) {
  const sims = [await onFloor(), await onFloor()];
  const [hero, twin] = sims.map((sim) => sim.spawn({ character }));
  hero.control.move.z = twin.control.move.z = pace;
  const ragdoll = sims[0].ragdoll(hero, options);
  const run = (ticks: number, eachTick?: () => void) =>
    steps({ step: () => sims.forEach((sim) => sim.update(sim.dt)) }, ticks, eachTick);
  const apart = (bone: string) => drawnAt(hero, bone).distanceTo(drawnAt(twin, bone));
  run(20);
  return { sim: sims[0], hero, twin, ragdoll, run, apart };
}

describe.each(FALLERS)('%s, powered,', (_, load) => {
  it('shakes the arm that is hit, walks on, and recovers', async () => {
    const { hero, twin, ragdoll, run, apart } = await twins(await load(), { powered: true });
    ragdoll.hit('leftLowerArm', { x: 8, y: 0, z: -8 });
    let [struck, foot] = [0, 0];
    run(60, () => {
      struck = Math.max(struck, apart('leftHand'));
      foot = Math.max(foot, apart('leftFoot'));
    });
    expect(struck).toBeGreaterThan(0.1);
    expect(foot).toBeLessThan(1e-4);
    expect(hero.transform.position).toEqual(twin.transform.position);
    expect(farthest(drawnBones(hero), drawnBones(twin))).toBeLessThan(1e-4);
  });

  it('tells which limb a ray struck, with nothing drawn', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await load() });
    const events: unknown[] = [];
    sim.on('sensorEnter', (event) => events.push(event));
    const ragdoll = sim.ragdoll(hero, { hitBoxes: true });
    hero.control.move.set(0, 0, 1);
    steps(sim, 40);
    const { humanoid } = hero.character;
    const jointAt = (bone: 'head' | 'leftLowerLeg' | 'leftFoot') =>
      hero.animator.getJointPosition(humanoid![bone]).add(hero.transform.position);
    const origin = jointAt('head').add({ x: 0, y: 5, z: 0.03 });
    const down = { x: 0, y: -1, z: 0 };
    const hit = sim.raycast(origin, down)!;
    expect([hit.entity, hit.limb?.name]).toEqual([hero, 'head']);
    const shin = jointAt('leftLowerLeg').lerp(jointAt('leftFoot'), 0.5);
    expect(ragdoll.limb('leftLowerLeg').collider!.containsPoint(shin)).toBe(true);
    const own = sim.physics.castRay(
      new Ray(origin, down),
      9,
      true,
      undefined,
      undefined,
      hero.controller.collider,
    );
    expect(ragdoll.limbOf(own!.collider)?.name).toBe('head');
    expect(sim.raycast(origin, down, { ignore: hero })!.point.y).toBeCloseTo(0, 3);
    expect(events).toEqual([]);
  });
});

describe('a standing ragdoll', () => {
  it('lets a limb with no strength hang, and follows closely with nearly all', async () => {
    const { hero, twin, ragdoll, run, apart } = await twins(await sharedMannequin(), { powered: true }, 0);
    ragdoll.settings.strength = 0.75;
    for (const { animator } of [hero, twin]) animator.play('Wave', { loop: true });
    run(50);
    const raised = ['left', 'right'].find((side) => drawnAt(twin, `${side}Hand`).y > 1.4)!;
    expect(apart(`${raised}Hand`)).toBeLessThan(0.12);
    for (const part of ['UpperArm', 'LowerArm']) ragdoll.limb(raised + part).strength = 0;
    run(60);
    expect(drawnAt(hero, `${raised}Hand`).y).toBeLessThan(1.15);
    expect(ragdoll.state).toBe('standing');
  });

  it.each([
    [1, 'standing'],
    [10, 'fallen'],
  ])('is struck in the head by a ball of %i kg, and is then %s', async (mass, state) => {
    const { sim, ragdoll, run } = await twins(await sharedMannequin(), { powered: true }, 0);
    const struck: string[] = [];
    sim.on('limbHit', ({ limb }) => struck.push(limb.name));
    const ball = RigidBodyDesc.dynamic().setTranslation(0, 1.63, 2).setLinvel(0, 0, -12).setGravityScale(0);
    sim.physics.createCollider(ColliderDesc.ball(0.1).setMass(mass), sim.physics.createRigidBody(ball));
    run(20);
    expect(struck).toEqual(['head']);
    expect(ragdoll.state).toBe(state);
  });

  it('is not knocked down by a crate that it runs into', async () => {
    const { sim, ragdoll, run } = await twins(await sharedMannequin(), { powered: true }, 1);
    const crate = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 0.5, 4));
    sim.physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(60), crate);
    run(60);
    expect(crate.translation().z).toBeGreaterThan(4.01);
    expect(ragdoll.state).toBe('standing');
  });

  it('has hit boxes that block no ball, and that a wall hides', async () => {
    const { sim, hero, ragdoll, run } = await twins(await sharedMannequin(), { hitBoxes: true }, 0);
    hero.controller.enabled = false;
    const ball = sim.physics.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(0, 1.3, 1).setLinvel(0, 0, -6).setGravityScale(0),
    );
    sim.physics.createCollider(ColliderDesc.ball(0.1), ball);
    sim.addLevel(block([2, 3, 0.1], [0, 1.5, 3]));
    run(20);
    expect(ball.linvel().z).toBeCloseTo(-6);
    expect(sim.raycast({ x: 0, y: 1.3, z: 5 }, { x: 0, y: 0, z: -1 })!.limb).toBeUndefined();
    ragdoll.settings.hitBoxes = false;
    run(1);
    expect(sim.physics.bodies.len()).toBe(2);
  });
});
