import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { lead, placeFeet } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { addMover, arena, FLOOR, heading, run, simulate, vector } from '../support/arena.js';
import { drawnAt, drawnBones, FALLERS, farthest } from '../support/falls.js';
import { replaysBodies } from '../support/peers.js';
import { sharedMannequin } from '../support/stage.js';

async function standing(character, options = {}, blocks = []) {
  const sim = await arena('boxes', [FLOOR, ...blocks]);
  const hero = sim.spawn({ character: await character });
  const ragdoll = sim.ragdoll(hero, { balance: true, ...options });
  const show = (seconds: number, each?: () => void) => run(sim, seconds, () => (sim.present(1), each?.()));
  show(0.2);
  /** `speed` is the change of velocity that it would give the whole body. */
  const shove = (degrees: number, speed: number) =>
    ragdoll.hit('chest', heading(degrees).multiplyScalar(speed * hero.controller.settings.mass));
  return { sim, hero, ragdoll, show, shove };
}

describe.each(FALLERS)('%s, with balance,', (_, load) => {
  it.each([0, 100, 215])('steps out of a shove toward %i° on planted feet', async (degrees) => {
    const { sim, hero, ragdoll, show, shove } = await standing(load());
    placeFeet(sim, hero);
    const feet = () => ['leftFoot', 'rightFoot'].map((bone) => drawnAt(hero, bone));
    shove(degrees, 1.6);
    show(0.15);
    let [last, slide, lifts] = [feet(), 0, [0, 0]];
    const floor = Math.min(...last.map(({ y }) => y));
    show(0.5, () => {
      const now = feet();
      slide += Math.min(...now.map((foot, side) => foot.distanceTo(last[side])));
      lifts = lifts.map((lift, side) => Math.max(lift, now[side].y - floor));
      last = now;
    });
    expect(slide).toBeLessThan(0.04);
    expect(Math.min(...lifts)).toBeGreaterThan(0.04);
    show(1.5);
    expect([ragdoll.state, ragdoll.staggering, hero.controller.mover]).toEqual([
      'standing',
      false,
      'default',
    ]);
    expect(hero.transform.position.dot(heading(degrees))).toBeGreaterThan(0.4);
  });
});

describe('a character with balance', () => {
  it.each([
    [2.6, 0.3, 0.7],
    [4.5, 0, 0.02],
  ])('that is shoved at %f m/s falls after %f to %f s', async (speed, earliest, latest) => {
    const { sim, ragdoll, shove } = await standing(sharedMannequin());
    const start = sim.tick;
    shove(180, speed);
    while (ragdoll.state === 'standing' && sim.tick < 200) sim.step();
    expect((sim.tick - start) * sim.dt).toBeGreaterThanOrEqual(earliest);
    expect((sim.tick - start) * sim.dt).toBeLessThan(latest);
    expect(ragdoll.staggering).toBe(false);
  });

  it('falls when it staggers off an edge, and is held up by a wall', async () => {
    const onPost = await standing(sharedMannequin(), {}, [{ size: [0.3, 2, 0.3], at: [9, 1, 0] }]);
    onPost.hero.controller.teleport(vector(9, 2, 0));
    const atWall = await standing(sharedMannequin(), {}, [{ size: [4, 3, 1], at: [0, 1.5, -0.9] }]);
    for (const { show, shove } of [onPost, atWall]) {
      show(0.1);
      shove(180, 1.9);
      show(2);
    }
    expect([onPost.ragdoll.state, atWall.ragdoll.state, atWall.ragdoll.staggering]).toEqual([
      'fallen',
      'standing',
      false,
    ]);
  });

  it('keeps control if it is on the move', async () => {
    const { hero, ragdoll, show, shove } = await standing(sharedMannequin());
    hero.control.move.z = 0.5;
    show(0.5);
    shove(90, 1.5);
    show(0.1);
    expect([ragdoll.staggering, hero.controller.mover]).toEqual([true, 'default']);
    expect(drawnAt(hero, 'head').x - hero.transform.position.x).toBeGreaterThan(0.05);
  });

  it('staggers from a thrown body', async () => {
    const { sim, ragdoll, show } = await standing(sharedMannequin(), { powered: true });
    const ball = sim.physics.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(0, 1.3, 1).setLinvel(0, 0, -10),
    );
    sim.physics.createCollider(ColliderDesc.ball(0.15).setMass(12), ball);
    show(0.3);
    expect([ragdoll.state, ragdoll.staggering]).toEqual(['standing', true]);
  });

  it('goes as far on a moving deck as on a floor', async () => {
    const still = await standing(sharedMannequin());
    const sim = await simulate();
    addMover(sim, 'boxes', [40, 1, 40], (time) => ({ at: [5 * time, -0.5, 0] }));
    const hero = sim.spawn({ character: await sharedMannequin() });
    run(sim, 0.2);
    still.shove(0, 1.5);
    sim.ragdoll(hero, { balance: true }).hit('chest', vector(0, 0, 1.5 * hero.controller.settings.mass));
    for (const one of [sim, still.sim]) run(one, 0.4, () => one.present(1));
    const relative = (one) => drawnBones(one).map((bone) => bone.sub(one.transform.position));
    expect(hero.transform.position.z).toBeCloseTo(still.hero.transform.position.z, 3);
    expect(
      drawnAt(hero, 'leftFoot')
        .sub(hero.transform.position)
        .distanceTo(drawnAt(still.hero, 'leftFoot').sub(still.hero.transform.position)),
    ).toBeLessThan(0.01);
    expect(farthest(relative(hero), relative(still.hero))).toBeLessThan(0.1);
  });

  it.runIf(replaysBodies)('replays a stagger and a braced fall exactly from a snapshot', async () => {
    const { sim, shove } = await standing(sharedMannequin(), { brace: true });
    shove(30, 2.6);
    const saves = [0.2, 0.4].map((seconds) => (run(sim, seconds), [sim.tick, sim.snapshot()]));
    run(sim, 1);
    const [end, expected] = [sim.tick, sim.snapshot()];
    for (const [tick, bytes] of saves) {
      sim.restore(bytes);
      run(sim, (end - tick) * sim.dt);
      expect(Buffer.from(sim.snapshot()).equals(expected)).toBe(true);
    }
  });

  it('needs humanoid limbs', async () => {
    const sim = await arena('boxes', [FLOOR]);
    const hero = sim.spawn({ character: await sharedMannequin() });
    expect(() => sim.ragdoll(hero, { balance: true, chains: [['Hips', 'Chest']] })).toThrow(
      /humanoid's own limbs/,
    );
    expect(hero.ragdoll).toBeUndefined();
  });
});

it.each([0, 90, 180])(
  'a body that braces toward %i° lands on a hand, and spares its head',
  async (degrees) => {
    const { sim, ragdoll, shove } = await standing(sharedMannequin(), { brace: true });
    const heightOf = (name: string) => ragdoll.limb(name).body!.worldCom().y;
    shove(degrees, 2.5);
    while (Math.min(heightOf('leftHand'), heightOf('rightHand')) > 0.12 && sim.tick < 200) sim.step();
    expect(heightOf('chest')).toBeGreaterThan(0.35);
    expect(heightOf('head')).toBeGreaterThan(heightOf('chest'));
    run(sim, 5);
    expect(ragdoll.resting).toBe(true);
  },
);

describe('lead', () => {
  it('walks a character after its hand, and lets go', async () => {
    const { sim, hero, show } = await standing(sharedMannequin());
    const hand = lead(sim, hero, vector(-0.2, 1.1, 0.2));
    show(0.5);
    expect(hero.transform.position.length()).toBeLessThan(0.01);
    expect(drawnAt(hero, 'rightHand').distanceTo(hand.point)).toBeLessThan(0.01);
    show(4, () => (hand.point.x -= 0.8 * sim.dt));
    expect(drawnAt(hero, 'rightHand').distanceTo(hand.point)).toBeLessThan(0.2);
    const saved = sim.snapshot();
    hand.release();
    show(1);
    expect([hero.lead, hero.controller.velocity.length()]).toEqual([undefined, 0]);
    expect(drawnAt(hero, 'rightHand').y).toBeLessThan(1);
    sim.restore(saved);
    expect(hero.lead!.point).toEqual(hand.point);
  });

  it('names what is wrong with its input', async () => {
    const { sim, hero } = await standing(sharedMannequin());
    expect(() => lead(sim, hero, vector(NaN))).toThrow(/point to lead by/);
    expect(() => lead(sim, hero, vector(), { arm: 'middle' })).toThrow(/"left", "right"/);
    expect(hero.lead).toBeUndefined();
  });
});
