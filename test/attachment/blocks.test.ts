import { naturalMotion } from 'surefoot';
import { describe, expect, it } from 'vitest';
import { record, run, vector } from '../support/arena.js';
import { sharedMannequin } from '../support/stage.js';
import { expectPrediction, expectReplay, yard } from './set-up.js';

const character = await sharedMannequin();

describe('an action that blocks', () => {
  it('keeps its character from jumping and crouching until it ends, also after a restore', async () => {
    const sim = await yard();
    const [hero, free] = [0, 5].map((x) => sim.spawn({ character, position: vector(x) }));
    const jumps = record(sim, 'jumped');
    hero.animator.play('Attack1', { blocks: ['jump', 'crouch'] });
    free.animator.play('Attack1');
    for (const { control } of [hero, free]) control.jump = control.crouch = true;
    await expectReplay(sim, 5);
    expectPrediction(sim, [hero], 5);
    jumps.length = 0;
    run(sim, 0.7);
    expect([jumps.map(({ entity }) => entity === free), hero.controller.crouching]).toEqual([[true], false]);
    run(sim, 0.2);
    expect(hero.controller.crouching).toBe(true);
  });

  it.each([false, true])(
    'keeps its facing under a mask, so that it sidesteps (natural motion: %s)',
    async (isNatural) => {
      const sim = await yard();
      const [walker, aimer] = [0, -5].map((x) => sim.spawn({ character, position: vector(x) }));
      for (const one of [walker, aimer]) {
        if (isNatural) naturalMotion(sim, one);
        one.animator.play('Wave', { mask: 'upperBody', blocks: ['turn'] });
      }
      walker.control.move.set(0.3, 0, 0);
      aimer.control.face = vector(1, 0, 0);
      run(sim, 1.5);
      expect([walker.transform.rotation.y, aimer.transform.rotation.y]).toEqual([0, 0]);
      expect(walker.transform.position.x).toBeGreaterThan(0.8);
      expect(Math.abs(walker.transform.position.z)).toBeLessThan(0.15);
    },
  );

  it('refuses what cannot be blocked', async () => {
    const { animator } = (await yard()).spawn({ character });
    expect(() => animator.play('Wave', { blocks: ['jmp'] })).toThrow('Did you mean "jump"');
    expect(() => animator.play('Wave', { blocks: 'jump' })).toThrow('Give a list');
  });
});
