import { describe, expect, it } from 'vitest';
import { decode } from '../../src/snapshot/codec/decode.js';
import { encode } from '../../src/snapshot/codec/encode.js';
import { seal, unseal } from '../../src/snapshot/codec/envelope.js';
import { emptySimulation, startGame } from './game.js';
import { digest, runTo } from './scene.js';
import { replaysBodies } from '../support/peers.js';

/** The same snapshot with other contents, and a checksum that fits them. */
function forge(bytes, change) {
  const contents = unseal('simulation', bytes);
  change(contents.state, contents);
  return seal('simulation', contents).bytes;
}

const withByte = (bytes, at, value) => Object.assign(bytes.slice(), { [at]: value });

describe('a snapshot is refused by name, and changes nothing', () => {
  it('if it is cut, corrupt, foreign or newer, or fails on the way', async () => {
    const [{ sim, hero, takeLog }, control] = [await startGame(), await startGame()];
    const bytes = sim.snapshot();
    runTo(sim, 62);
    const [before, entities] = [digest(sim.snapshot()), [...sim.world]];
    const refuses = (given, message) => expect(() => sim.restore(given)).toThrow(message);
    for (const length of [0, 3, 5, 22, 23, 900, bytes.length - 1])
      refuses(bytes.subarray(0, length), /cut short/);
    for (let at = 6; at < bytes.length; at += at < 40 ? 1 : 997)
      refuses(withByte(bytes, at, bytes[at] ^ (1 << (at % 8))), /corrupt|cut short/);
    refuses(Buffer.concat([bytes, Buffer.alloc(1)]), /corrupt/);
    refuses(withByte(bytes, 4, 3), /newer .* version 3, .* reads .*2/);
    refuses(sim.physics.takeSnapshot(), /not a surefoot snapshot/);
    refuses('save.bin', /"save.bin". Give the Uint8Array/);
    refuses(
      forge(bytes, (state) => (state.rapier = '0.99.0')),
      /Rapier 0.99.0/,
    );
    refuses(
      forge(bytes, (state) => (state.tickRate = 30)),
      /tick rate of 30/,
    );
    refuses(
      forge(bytes, (_, contents) => (contents.physics = new Uint8Array(9))),
      /Rapier cannot read/,
    );
    refuses(
      forge(bytes, (state) => delete state.entities[4].components.ragdoll.driver.base),
      /"base"/,
    );

    expect(digest(sim.snapshot())).toBe(before);
    expect([
      sim.world.size,
      entities.every((entity) => sim.world.has(entity)),
      hero.controller.body.isValid(),
    ]).toEqual([entities.length, true, true]);
    // The last refusal came half-way, and was undone by a restore.
    if (!replaysBodies) return;
    for (const one of [sim, control.sim]) runTo(one, 90);
    expect(takeLog()).toEqual(control.takeLog());
  });

  it("if a listener to the user's world throws", async () => {
    const { sim } = await startGame();
    const bytes = sim.snapshot();
    sim.spawn();
    const before = digest(sim.snapshot());
    sim.world.onEntityRemoved.subscribe(() => {
      if (sim.restoring) throw new Error('Not now.');
    });
    expect(() => sim.restore(bytes)).toThrow('Not now.');
    expect(digest(sim.snapshot())).toBe(before);
  });

  it('if an asset, an animated object or the plug-in of a component is missing', async () => {
    const { sim } = await startGame();
    const bytes = sim.snapshot();
    const empty = await emptySimulation();
    const unknown = forge(
      bytes,
      (state) => (state.entities[0].character = { name: 'orc.glb', fingerprint: '0' }),
    );
    expect(() => empty.restore(unknown)).toThrow(/needs the asset orc.glb/);
    expect(() => empty.restore(bytes)).toThrow(/animated object .*Door.*sim.animate/);
    const withMana = forge(bytes, (state) => (state.entities[0].components.mana = 3));
    expect(() => sim.restore(withMana)).toThrow(/component "mana".*plug-in/);
    expect([empty.world.size, empty.physics.bodies.len()]).toEqual([0, 0]);
  });

  it('in the middle of a tick', async () => {
    const { sim, hero } = await startGame();
    const [bytes, state] = [sim.snapshot(), sim.snapshotCharacter(hero)];
    const calls = [
      () => sim.snapshot(),
      () => sim.restore(bytes),
      () => sim.snapshotCharacter(hero),
      () => sim.restoreCharacter(hero, state),
      () => sim.stepCharacter(hero),
    ];
    sim.addSystem('control', () =>
      calls.forEach((call) => expect(call).toThrow(/from a system or a handler/)),
    );
    sim.beforePhysics();
    for (const call of calls) expect(call).toThrow(/out of turn/);
    sim.afterPhysics();
    sim.dispose();
    for (const call of calls) expect(call).toThrow(/after dispose/);
  });
});

it('stores every number and name exactly', () => {
  const numbers = [
    0,
    -0,
    239,
    240,
    2 ** 32 - 1,
    2 ** 32,
    -1,
    0.1,
    0.5,
    5e-324,
    2.1219957915e-314,
    Infinity,
    -Infinity,
    NaN,
  ];
  const alike = numbers.map((a, index) => ({ a, b: [index >> 1], c: { a: 0, b: [], c: null } }));
  const data = {
    numbers,
    alike,
    '': null,
    '走る \ud83c': [true, false, '走る \ud83c', {}],
    long: 'x'.repeat(3000),
  };
  expect(decode(encode(data))).toStrictEqual(data);
});
