import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { createSimulation } from 'surefoot';
import { createFollowCamera } from 'surefoot/player';
import { Mesh, PerspectiveCamera, PlaneGeometry } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { drawnAt, widestGap } from '../support/falls.js';
import { block, onFloor, sharedMannequin, steps } from '../support/stage.js';

describe('a body that is down', () => {
  it('is followed by the third-person camera, which its limbs do not block', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    const camera = new PerspectiveCamera();
    createFollowCamera(sim, hero, { camera });
    const run = (ticks: number) => steps({ step: () => sim.update(sim.dt) }, ticks);
    run(30);
    const distance = camera.position.distanceTo(hero.object3d.position);
    const ragdoll = sim.ragdoll(hero, { hitBoxes: true });
    run(30);
    expect(camera.position.distanceTo(hero.object3d.position)).toBeCloseTo(distance, 2);
    ragdoll.hit('hips', { x: 700, y: 400, z: 0 });
    run(240);
    expect(camera.position.x).toBeGreaterThan(10);
    expect(camera.position.distanceTo(hero.object3d.position)).toBeCloseTo(distance, 1);
  });

  it('rests on a moving platform, and gets up on it', async () => {
    const sim = await onFloor();
    const raft = sim.physics.createRigidBody(
      RigidBodyDesc.kinematicVelocityBased().setTranslation(0, 1, 0).setLinvel(2, 0, 0),
    );
    sim.physics.createCollider(ColliderDesc.cuboid(3, 0.2, 3), raft);
    const hero = sim.spawn({ character: await sharedMannequin(), position: { x: 0, y: 1.2, z: 0 } });
    steps(sim, 5);
    const ragdoll = sim.ragdoll(hero);
    for (let tick = 0; tick < 300 && !ragdoll.resting; tick++) sim.step();
    expect(ragdoll.resting).toBe(true);
    ragdoll.getUp();
    steps(sim, 150);
    expect(ragdoll.state).toBe('standing');
    expect(hero.transform.position.distanceTo(raft.translation())).toBeLessThan(1.5);
  });

  it('wakes to a hit at full force, and falls when its ground is taken away', async () => {
    const sim = await onFloor();
    const shelf = sim.addLevel(block([8, 0.2, 8], [0, 2.9, 0]));
    const hero = sim.spawn({ character: await sharedMannequin(), position: { x: 0, y: 3, z: 0 } });
    const ragdoll = sim.ragdoll(hero);
    steps(sim, 200);
    expect(ragdoll.resting).toBe(true);
    ragdoll.hit('hips', { x: 0, y: 280, z: 0 });
    steps(sim, 6);
    const momentum = ragdoll.limbs.reduce((sum, { body, mass }) => sum + mass * body!.linvel().y, 0);
    expect(momentum).toBeGreaterThan(280 - 70 * 9.81 * 0.1 - 10);
    steps(sim, 250);
    shelf.remove();
    steps(sim, 60);
    expect(hero.transform.position.y).toBeLessThan(0.3);
  });

  it('holds the pose of its animation with strength, and can stand up in mid-air', async () => {
    const sim = await onFloor();
    const hero = sim.spawn({ character: await sharedMannequin() });
    const ragdoll = sim.ragdoll(hero, { fallenStrength: 1 });
    hero.animator.play('CrouchIdle', { loop: true });
    ragdoll.hit('hips', { x: 0, y: 900, z: 0 });
    steps(sim, 50);
    sim.present();
    const animated = hero.animator
      .getJointPosition('LeftFoot')
      .distanceTo(hero.animator.getJointPosition('LeftUpperLeg'));
    expect(drawnAt(hero, 'leftFoot').distanceTo(drawnAt(hero, 'leftUpperLeg'))).toBeCloseTo(animated, 1);
    expect(animated).toBeLessThan(0.7);
    hero.animator.stop();
    expect(ragdoll.getUp()).toBe(true);
    steps(sim, 120);
    expect([ragdoll.state, hero.controller.grounded]).toEqual(['standing', true]);
  });

  it.each([30, 60])(
    'is stopped whole by a floor of no thickness at 30 m/s, at %i ticks a second',
    async (tickRate) => {
      for (let trial = 0; trial < 12; trial++) {
        const sim = await createSimulation({ tickRate });
        onTestFinished(() => sim.dispose());
        sim.addLevel(new Mesh(new PlaneGeometry(100, 100, 20, 20).rotateX(-Math.PI / 2)));
        const hero = sim.spawn({
          character: await sharedMannequin(),
          position: { x: 0, y: 2 + 0.37 * trial, z: 0 },
        });
        const ragdoll = sim.ragdoll(hero);
        ragdoll.hit(ragdoll.limbs[trial], { x: 3e8 * Math.sin(trial), y: -1e9, z: 3e8 * Math.cos(trial) });
        steps(sim, 0.4 * tickRate, () => expect(widestGap(sim, ragdoll)).toBeLessThan(0.02));
        expect(Math.min(...ragdoll.limbs.map(({ body }) => body!.worldCom().y))).toBeGreaterThan(0);
      }
    },
  );
});
