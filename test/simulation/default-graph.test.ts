import { createGraph, defaultMachine, loadCharacter } from 'surefoot';
import { Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import {
  coverage,
  findStances,
  footPositions,
  footSlide,
  MANNEQUIN_FEET,
  sharedStance,
} from '../support/foot-slide.js';
import { loadStock } from '../support/oracle.js';
import { DT, gait, keyed, puppet, still, turn } from '../support/puppet.js';
import { block, MANNEQUIN_PATH, onFloor, sharedMannequin, steps } from '../support/stage.js';

const mannequin = await sharedMannequin();
const playing = ({ animator }) => animator.playing.map(({ clip }) => clip.name).sort();
const yawOf = ({ transform }) => 2 * Math.atan2(transform.rotation.y, transform.rotation.w);

async function spawn(character = mannequin, options = {}) {
  const sim = await onFloor();
  return { sim, hero: sim.spawn({ character, ...options }) };
}

describe('the default graph', () => {
  it('idles, walks and runs by the speed asked for, and goes exactly that fast', async () => {
    const { sim, hero } = await spawn();
    for (const [speed, clips] of [
      [0, ['Idle']],
      [0.7, ['Idle', 'Walk']],
      [3, ['Run', 'Walk']],
      [5, ['Run']],
      [0, ['Idle']],
    ] as const) {
      hero.control.move.set(0, 0, speed / 5);
      steps(sim, 60);
      const { z } = hero.transform.position;
      steps(sim, 600);
      expect(playing(hero)).toEqual(clips);
      expect(Math.abs((hero.transform.position.z - z) / 10 - speed)).toBeLessThanOrEqual(0.002 * speed);
    }
  });

  it('follows the speed asked for, not the speed reached', async () => {
    const { sim, hero } = await spawn();
    sim.addLevel(block([10, 4, 1], [0, 2, 2]));
    hero.control.move.set(0, 0, 1);
    steps(sim, 120);
    expect(playing(hero)).toEqual(['Run']);
  });

  it('jumps, falls, lands and idles again', async () => {
    const { sim, hero } = await spawn();
    const states: string[] = [];
    sim.on('stateChange', ({ to }) => states.push(to));
    hero.control.jump = true;
    steps(sim, 120);
    hero.controller.teleport({ x: 0, y: 5, z: 0 });
    steps(sim, 120);
    expect(states).toEqual(['Jump', 'Fall', 'Land', 'Move', 'Fall', 'Land', 'Move']);
    expect(hero.transform.position.length()).toBeLessThan(0.02);
  });

  it('crouches, at the pace of its crouching gait', async () => {
    const { sim, hero } = await spawn();
    hero.control.crouch = true;
    steps(sim, 30);
    expect(playing(hero)).toEqual(['CrouchIdle']);
    hero.control.move.set(0, 0, 1);
    steps(sim, 60);
    expect([playing(hero), hero.controller.velocity.z]).toEqual([['CrouchWalk'], expect.closeTo(0.9, 3)]);
  });

  it.each([
    [1.5, 'TurnLeft'],
    [-2.8, 'TurnRight'],
  ])('steps round by %f rad on the spot', async (angle, clip) => {
    const { sim, hero } = await spawn();
    hero.control.face = { x: Math.sin(angle), y: 0, z: Math.cos(angle) };
    steps(sim, 20);
    expect(playing(hero)).toEqual([clip]);
    expect(Math.abs(yawOf(hero))).toBeLessThan(1);
    steps(sim, 120);
    expect([playing(hero), yawOf(hero)]).toEqual([['Idle'], expect.closeTo(angle, 4)]);
  });

  it('needs one clip only: it plays faster above it, and holds a frame at a standstill', async () => {
    const character = await loadCharacter({ scene: puppet(), animations: [gait('Stroll', 1, 1.5)] });
    const { sim, hero } = await spawn(character);
    expect(hero.controller.settings.groundMaxSpeed).toBeCloseTo(1.5, 5);
    hero.controller.settings.groundMaxSpeed = 3;
    hero.control.move.set(0, 0, 1);
    steps(sim, 60);
    const [stroll] = hero.animator.playing;
    const before = stroll.completions + stroll.time;
    steps(sim, 60);
    expect([stroll.completions + stroll.time - before, hero.controller.velocity.z]).toEqual([
      expect.closeTo(2, 3),
      expect.closeTo(3, 3),
    ]);
    hero.control.move.set(0, 0, 0);
    steps(sim, 60);
    const held = [stroll.time, hero.transform.position.z];
    steps(sim, 60);
    expect([stroll.time, hero.transform.position.z]).toEqual(held);
  });

  it('moves a character with no travelling gait by input, with one warning', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const waddle = keyed('Walk', 1, { 'Arm.quaternion': (t) => turn(Math.sin(2 * Math.PI * t)) });
    const character = await loadCharacter({ scene: puppet(), animations: [still('Idle'), waddle] });
    const { sim, hero } = await spawn(character, { controller: { groundMaxSpeed: 3 } });
    sim.spawn({ character, position: { x: 9, y: 0, z: 0 } });
    hero.control.move.set(0, 0, 1);
    steps(sim, 60);
    expect([playing(hero), hero.controller.velocity.z]).toEqual([['Walk'], expect.closeTo(3, 3)]);
    expect(warn.mock.calls.filter(([message]) => /no gait that travels/.test(message))).toHaveLength(1);
    warn.mockRestore();
  });

  it('ends a dash where its clip does, when input moves the character otherwise', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const dash = keyed('Dash', 1, { 'Root.position': (t) => [0, 0, 3 * t] });
    const { sim, hero } = await spawn(
      await loadCharacter({ scene: puppet(), animations: [still('Idle'), dash] }),
    );
    hero.animator.play('Dash', { fade: 0 });
    steps(sim, 120);
    expect(hero.transform.position.z).toBeCloseTo(3, 5);
    warn.mockRestore();
  });

  it("nests in a graph of the user's own", async () => {
    const wave = { type: 'clip', clip: 'Wave', mask: 'upperBody', weight: 'waving' } as const;
    const graph = createGraph(mannequin, {
      parameters: { waving: 'float' },
      root: { type: 'layers', children: [defaultMachine(mannequin), wave] },
    });
    const { sim, hero } = await spawn(mannequin, { graph });
    hero.animator.set('waving', 1);
    hero.control.move.set(0, 0, 1);
    steps(sim, 60);
    expect([playing(hero), hero.controller.velocity.z]).toEqual([['Run', 'Wave'], expect.closeTo(5, 3)]);
  });
});

describe("across the mannequin's strafe space", async () => {
  const { scene, animations } = await loadStock(MANNEQUIN_PATH);
  const stances = Object.fromEntries(
    animations
      .filter(({ name }) => /^(Walk|Run)/.test(name))
      .map((clip) => [clip.name, MANNEQUIN_FEET.map((foot) => findStances(scene, clip, foot))]),
  );

  it('has stances that are worth the name', () => {
    for (const [name, feet] of Object.entries(stances)) {
      for (const foot of feet) expect(coverage(foot)).toBeGreaterThan(name.startsWith('Walk') ? 0.4 : 0.1);
    }
  });

  it.each([0.3, 0.7, 1.1, 1.4, 2.2, 3, 4, 5])(
    'at %f m/s, holds the velocity within 3% and a planted foot within 3 cm',
    async (speed) => {
      const sim = await onFloor();
      const heroes = Array.from({ length: 22 }, (_, index) => {
        const way = new Vector3(0, 0, 1).applyAxisAngle(new Vector3(0, 1, 0), (index * 2 * Math.PI) / 22);
        const hero = sim.spawn({ character: mannequin, position: way.clone().multiplyScalar(10) });
        hero.control.face = { x: 0, y: 0, z: 1 };
        hero.control.move.copy(way).multiplyScalar(speed / 5);
        return { hero, way, start: new Vector3(), samples: [[], []] as never[][] };
      });
      steps(sim, 60);
      for (const { hero, start } of heroes) start.copy(hero.transform.position);
      const gaitsOf = (hero) => hero.animator.playing.filter(({ clip }) => clip.name in stances);
      steps(sim, 120, () => {
        sim.present(1);
        for (const { hero, samples } of heroes) {
          const [{ completions, time, clip }] = gaitsOf(hero);
          const cycles = completions + time / clip.duration;
          MANNEQUIN_FEET.forEach((foot, side) =>
            samples[side].push({ cycles, joints: footPositions(hero.object3d, foot) } as never),
          );
        }
      });
      for (const { hero, way, start, samples } of heroes) {
        const velocity = hero.transform.position
          .clone()
          .sub(start)
          .divideScalar(120 * DT);
        expect(velocity.distanceTo(way.multiplyScalar(speed))).toBeLessThan(0.03 * speed);
        for (const side of [0, 1]) {
          const planted = sharedStance(gaitsOf(hero).map(({ clip }) => stances[clip.name][side][0]));
          expect(footSlide(samples[side], [planted])).toBeLessThan(0.03);
        }
      }
    },
  );
});
