import { createSimulation } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { createClient, createServer } from 'surefoot/net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { listen, openRoom } from '../../support/net.js';

const apart = (a, b) => a.object3d.position.distanceTo(b.transform.position);

describe('coming and going', () => {
  it('shows a latecomer a loop where it has got to, and nothing that is over', async () => {
    const room = await openRoom();
    const other = room.spawn(3, 0);
    other.animator.play('Attack1');
    room.run(60);
    const wave = other.animator.play('Wave', { loop: true, mask: 'upperBody' });
    room.run(30);
    const player = await room.addPlayer(room.spawn());
    const heard = listen(player.sim, ['actionEnd']);
    room.run(120);
    const seen = player.see(other).animator.playing.find(({ clip }) => clip.name === 'Wave');
    const behind = (wave.time - seen.time + wave.clip.duration) % wave.clip.duration;
    expect(behind).toBeGreaterThan(0.1);
    expect(behind).toBeLessThan(0.35);
    expect(heard).toEqual([]);
  });

  it('leaves the character of a player who leaves standing, and clears that client', async () => {
    const room = await openRoom({ link: { roundTrip: 150, jitter: 0, loss: 0 } });
    const [leaver, stayer] = [await room.join(), await room.join(room.spawn(5, 0))];
    leaver.hero.control.move.set(0, 0, 1);
    room.run(30);
    leaver.client.close();
    room.run(60);
    expect([leaver.closings, leaver.sim.world.entities, leaver.client.hero]).toEqual([
      [undefined],
      [],
      undefined,
    ]);
    expect(leaver.entity.controller.velocity.length()).toBe(0);
    expect(room.server.connections).toEqual([stayer.connection]);
    const seen = stayer.see(leaver.entity);
    room.sim.world.remove(leaver.entity);
    room.run(30);
    expect(stayer.sim.world.has(seen)).toBe(false);
    room.server.close();
    room.run(10);
    expect(stayer.client.closed).toBe(true);
  });

  it.each(['a new connection', 'a new client'])('rejoins the same character with %s', async (what) => {
    const room = await openRoom();
    const player = await room.join();
    player.hero.control.move.set(0, 0, 1);
    room.run(30);
    player.up.isCut = player.down.isCut = true;
    if (what === 'a new client') {
      player.client.close();
      player.client = createClient(player.sim, { characters: room.characters, send: player.up.send });
    } else player.connection = room.server.connect({ entity: player.entity, send: player.down.send });
    player.up.isCut = player.down.isCut = false;
    room.run(90);
    expect(player.sim.world.entities).toEqual([player.hero]);
    player.hero.control.move.set(1, 0, 0);
    room.run(60);
    player.hero.control.move.set(0, 0, 0);
    room.run(60);
    expect(player.entity.transform.position.x).toBeGreaterThan(2);
    expect(apart(player.hero, player.entity)).toBeLessThan(0.01);
  });

  it.each(['hidden', 'cut off'])(
    'stops a player who is %s, sends it nothing, and takes it back',
    async (how) => {
      const room = await openRoom();
      const other = room.spawn(5, 0);
      const player = await room.join();
      const seen = player.see(other);
      const setAway = (isAway) =>
        how === 'hidden' ? (player.isHidden = isAway) : (player.up.isCut = player.down.isCut = isAway);
      player.hero.control.move.set(0, 0, 1);
      other.control.move.set(0, 0, 0.3);
      room.run(30);
      setAway(true);
      other.animator.play('Wave', { mask: 'upperBody' });
      room.run(120);
      const { bytes } = player.down;
      room.run(300);
      expect([player.down.bytes, player.entity.controller.velocity.length()]).toEqual([bytes, 0]);
      setAway(false);
      room.run(60);
      expect(player.entity.controller.velocity.length()).toBeGreaterThan(3);
      expect(seen.animator.isPlaying('Wave')).toBe(false);
      for (const { control } of [player.hero, other]) control.move.set(0, 0, 0);
      room.run(90);
      expect(player.see(other)).toBe(seen);
      expect(Math.max(apart(player.hero, player.entity), apart(seen, other))).toBeLessThan(0.01);
    },
  );

  it('sends only what is near, or what the game says', async () => {
    const room = await openRoom({ range: 10, isRelevant: (entity) => entity.isBoss });
    const [near, far, boss, ghost] = [9, 12, 50, 2].map((x) => room.spawn(x, 0));
    [boss.isBoss, ghost.isBoss] = [true, false];
    const player = await room.join();
    const inSight = () => [near, far, boss, ghost].map((entity) => !!player.see(entity));
    expect(inSight()).toEqual([true, false, true, false]);
    near.controller.teleport({ x: 30, y: 0, z: 0 });
    far.controller.teleport({ x: 5, y: 0, z: 0 });
    room.run(40);
    expect(inSight()).toEqual([false, true, true, false]);
  });

  it('gives a player another character, and lets one with none watch', async () => {
    const room = await openRoom();
    const heroes = [];
    const player = await room.join(room.spawn(), {
      onSpawn: (entity, isHero) => isHero && heroes.push(entity),
    });
    const next = room.spawn(4, 0);
    room.sim.world.remove(player.entity);
    room.run(40);
    expect([player.client.hero, player.connection.entity, !!player.see(next)]).toEqual([
      undefined,
      undefined,
      true,
    ]);
    player.connection.entity = next;
    room.runUntil(() => player.client.hero, 60);
    player.hero.control.move.set(0, 0, 1);
    room.run(60);
    expect(heroes.map((hero) => hero === player.see(next))).toEqual([false, true]);
    expect(next.transform.position.z).toBeGreaterThan(2);
  });

  it('follows the server through a restore', async () => {
    const room = await openRoom();
    const other = room.spawn(5, 0);
    const player = await room.join();
    const bytes = room.sim.snapshot();
    for (const { control } of [player.hero, other]) control.move.set(0, 0, 1);
    room.run(60);
    player.hero.control.move.set(0, 0, 0);
    room.run(30);
    room.sim.restore(bytes);
    room.run(60);
    expect(player.entity.transform.position.z).toBeLessThan(0.01);
    expect(Math.max(apart(player.hero, player.entity), apart(player.see(other), other))).toBeLessThan(0.01);
  });
});

describe('a mismatch', () => {
  it('of an asset is refused by name, on both sides', async () => {
    const room = await openRoom({ link: { roundTrip: 150, jitter: 0, loss: 0 } });
    const edited = await loadMannequin();
    edited.clips.edit('Roll', { events: [{ name: 'thud', time: 0.5 }] });
    for (const [characters, words] of [
      [{ mannequin: edited }, 'The character "mannequin" is not the same'],
      [{ doll: room.character }, 'a character "mannequin", which the client lacks'],
    ]) {
      const heard = [];
      const player = await room.addPlayer(room.spawn(), {
        characters,
        onClose: (error) => heard.push(error),
      });
      room.run(30);
      expect([...heard, ...player.closings].map(({ message }) => message.includes(words))).toEqual([
        true,
        true,
      ]);
      expect(player.sim.world.entities).toEqual([]);
    }
  });

  it('of the tick rate is refused, and says which to use', async () => {
    const { server, characters, spawn, sim } = await openRoom();
    const slow = await createSimulation({ tickRate: 30 });
    onTestFinished(() => slow.dispose());
    const heard = [];
    const onClose = ({ message }) => heard.push(message);
    const connection = server.connect({ entity: spawn(), send: (bytes) => client.receive(bytes), onClose });
    const client = createClient(slow, { characters, send: (bytes) => connection.receive(bytes), onClose });
    slow.step();
    sim.step();
    expect(heard).toEqual([expect.stringContaining('{ tickRate: 60 }'), heard[0]]);
  });

  it('in the set-up is named, and leaves nothing behind', async () => {
    const errors = [];
    const { sim, server, characters, character, join, run } = await openRoom({ errors });
    expect(() => createServer(sim, { characters })).toThrow('already has a server or a client');
    expect(() => createServer(sim, { characters: character })).toThrow('Give assets by name');
    expect(() => server.connect({ entity: {}, send() {} })).toThrow('no character of this simulation');
    expect(server.connections).toEqual([]);
    const stranger = sim.spawn({ character: await loadMannequin(), position: { x: 3, y: 0, z: 0 } });
    const player = await join();
    run(10);
    expect(errors.map(({ message }) => message)).toEqual([
      expect.stringContaining('is not among the "characters"'),
    ]);
    expect(player.see(stranger)).toBeUndefined();
  });
});
