import { naturalMotion } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { Color } from 'three';
import { describe, expect, it } from 'vitest';
import { listen, openRoom, seeded, skateMeter } from '../support/net.js';

describe('another character, at 150 ms with jitter and loss', () => {
  it.each([false, true])(
    'walks on and never back, on its feet, with natural motion %s',
    async (isNatural) => {
      const room = await openRoom({ seed: 5 });
      const walker = room.spawn(5, 0);
      if (isNatural) naturalMotion(room.sim, walker);
      walker.control.move.set(0, 0, 0.3);
      room.run(37);
      const seen = (await room.join()).see(walker);
      room.run(60);
      const meters = [walker, seen].map(skateMeter);
      let last = seen.object3d.position.z;
      room.run(300, () => {
        expect(seen.object3d.position.z).toBeGreaterThan(last);
        last = seen.object3d.position.z;
        for (const meter of meters) meter.frame();
      });
      expect(Math.abs(meters[1].skate - meters[0].skate)).toBeLessThan(1);
      walker.control.move.set(0, 0, 0);
      room.runUntil(() => walker.controller.velocity.length() < 0.01);
      room.run(60);
      expect(seen.object3d.position.distanceTo(walker.transform.position)).toBeLessThan(0.01);
      expect(!!seen.naturalMotion).toBe(isNatural);
    },
  );

  it('takes under 400 B/s while it moves, and nothing while it stands', async () => {
    const room = await openRoom();
    const { down } = await room.join();
    const rate = (eachFrame?) => {
      const before = down.bytes;
      room.run(180, eachFrame);
      return (down.bytes - before) / 3;
    };
    const alone = rate();
    const others = [1, 2, 3].map((place) => room.spawn(10 * place, 0));
    room.run(60);
    expect((rate() - alone) / 3).toBeLessThan(20);
    const circle = (frame) =>
      others.forEach(({ control }) => control.move.setFromCylindricalCoords(1, frame / 30, 0));
    expect((rate(circle) - alone) / 3).toBeLessThan(400);
  });

  it('starts and ends each action, window and state just as the server did', async () => {
    const character = await loadMannequin();
    for (const name of ['Attack1', 'Attack2', 'Roll', 'Wave'])
      character.clips.edit(name, {
        windows: [{ name, start: 0.1, end: 0.4 }],
        events: [{ name, time: 0.25 }],
      });
    const room = await openRoom({
      characters: { character },
      link: { roundTrip: 150, jitter: 30, loss: 0.15 },
    });
    const actor = room.spawn(20, 0);
    const watcher = await room.join();
    const types = ['windowStart', 'windowEnd', 'clipEvent', 'actionEnd', 'stateChange', 'jumped', 'landed'];
    const [said, heard] = [listen(room.sim, types), listen(watcher.sim, types)];
    const random = seeded(6);
    const { animator } = actor;
    const deeds = [
      () => animator.play('Attack1'),
      () => animator.play('Roll', { speed: 1.5 }),
      () => animator.play('Wave', { mask: 'upperBody' }),
      () => animator.play('Attack2', { speed: -1, inertialize: true }),
      () => animator.stop(),
      () => (actor.control.jump = actor.controller.grounded),
    ];
    room.run(900, () => random() < 0.05 && deeds[Math.floor(random() * deeds.length)]());
    room.run(180);
    animator.play('Attack1');
    animator.play('Attack2', { queue: true });
    room.run(180);
    expect(said.length).toBeGreaterThan(80);
    expect(heard.toSorted()).toEqual(said.toSorted());
  });

  it('is solid to the predicted one', async () => {
    const room = await openRoom();
    const other = room.spawn(0, 2);
    const { hero } = await room.join();
    hero.control.move.set(0, 0, 0.5);
    const touching = hero.controller.radius + other.controller.radius;
    room.run(90, () =>
      expect(hero.transform.position.distanceTo(other.transform.position)).toBeGreaterThan(touching - 0.01),
    );
    expect(hero.transform.position.z).toBeGreaterThan(1);
  });

  it("has the server's graph, parameters, settings and tint, and cuts at a teleport", async () => {
    const room = await openRoom();
    const graph = {
      parameters: { wave: 'trigger', mood: 'float' },
      root: {
        type: 'machine',
        states: { Calm: 'Idle', Waving: 'Wave' },
        transitions: [{ from: 'Calm', to: 'Waving', when: ['wave'] }],
      },
    };
    const other = room.spawn(3, 0, { graph, tint: 0xff8800, controller: { radius: 0.5 } });
    const watcher = await room.join();
    const seen = watcher.see(other);
    expect(seen.tint).toEqual(new Color(0xff8800));
    expect(seen.controller.radius).toBe(0.5);
    other.animator.trigger('wave');
    other.animator.set('mood', 0.25);
    other.controller.teleport({ x: 30, y: 0, z: 0 });
    room.run(40, () => expect([3, 30]).toContain(Math.round(seen.object3d.position.x * 100) / 100));
    expect([seen.animator.state(), seen.animator.get('mood')]).toEqual(['Waving', 0.25]);
    expect((await room.join(room.spawn(0, 5))).see(other).animator.state()).toBe('Waving');
  });
});
