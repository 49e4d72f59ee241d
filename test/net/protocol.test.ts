// `protocol-1.json` holds both sides' messages of one game, and what the server's own entities did in it. It is never
// regenerated: a change that it cannot follow needs a new version of the protocol.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { createClient, createServer, PROTOCOL_VERSION } from 'surefoot/net';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Reader, Writer } from '../../src/net/wire/bytes.js';
import { begin, KIND, seal } from '../../src/net/wire/envelope.js';
import { readPatch, writePatch } from '../../src/net/wire/patch.js';
import { drawn } from '../support/bodies.js';
import { listen, openRoom, PERFECT_LINK } from '../support/net.js';
import { onFloor, sharedMannequin } from '../support/stage.js';

const stored = JSON.parse(readFileSync(new URL('protocol-1.json', import.meta.url), 'utf8'));
const messagesAt = (list, tick: number) =>
  list.filter(([at]) => at === tick).map(([, base64]) => Buffer.from(base64, 'base64'));

describe('version 1', () => {
  it("is what today's server obeys", async () => {
    const sim = await onFloor();
    const [character, asked] = [await sharedMannequin(), []];
    const server = createServer(sim, {
      characters: { character },
      actions: { say: (_, data) => asked.push(data) },
    });
    const entity = sim.spawn({ controller: { groundMaxSpeed: 2 } });
    const connection = server.connect({ entity, send() {} });
    const heard = listen(sim, ['jumped']);
    for (let tick = 0; tick < stored.ticks; tick++) {
      for (const bytes of messagesAt(stored.fromClient, tick)) connection.receive(bytes);
      sim.step();
    }
    // The player pushed the stick along X for one second.
    expect(entity.transform.position.distanceTo({ x: 2, y: 0, z: 0 })).toBeLessThan(0.02);
    expect([asked, heard, connection.stats.refused, PROTOCOL_VERSION]).toEqual([
      [{ word: 'hello' }],
      ['jumped'],
      0,
      1,
    ]);
  });

  it("is what today's client shows", async () => {
    const sim = await onFloor();
    sim.on('error', ({ error }) => expect.unreachable(String(error)));
    // The mannequin may have gained clips since.
    const character = Object.create(await sharedMannequin(), { fingerprint: { value: stored.fingerprint } });
    vi.spyOn(Math, 'random').mockReturnValueOnce(stored.session / 2 ** 32);
    onTestFinished(() => void vi.restoreAllMocks());
    const client = createClient(sim, { characters: { character }, send() {} });
    const heard = listen(sim, ['actionEnd', 'fell', 'stateChange'], (entity) => entity !== client.hero);
    for (let tick = 0; tick < stored.ticks; tick++) {
      sim.update(sim.dt);
      for (const bytes of messagesAt(stored.fromServer, tick)) client.receive(bytes);
    }
    const [other, crate] = [stored.other.id, stored.crate.id].map((id) => client.entityOf(id));
    expect(client.hero.controller.settings.groundMaxSpeed).toBe(2);
    expect(drawn(other, 'head').distanceTo(stored.other.head)).toBeLessThan(0.03);
    expect([other.ragdoll.state, !!other.naturalMotion, other.tint.getHex()]).toEqual([
      'fallen',
      true,
      0xff0000,
    ]);
    expect(crate.object3d.position.distanceTo(stored.crate.position)).toBeLessThan(0.002);
    expect(heard).toEqual(expect.arrayContaining(['stateChange Jump', 'actionEnd Attack1 finished', 'fell']));
  });
});

it('refuses another version by its number, on both sides', async () => {
  const room = await openRoom({ link: PERFECT_LINK });
  const heard = [];
  const player = await room.addPlayer(room.spawn(), { onClose: (error) => heard.push(error.message) });
  player.up.receive = (bytes) => {
    const session = new DataView(bytes.buffer).getUint32(1, true);
    player.connection.receive(seal(begin(KIND.hello, session).count(7)));
    player.client.receive(seal(begin(KIND.welcome, session).count(9).text('whatever a later version says')));
  };
  room.run(2);
  expect(player.closings[0].message).toMatch(
    /version 1 .* client version 7\. Upgrade surefoot on the server/,
  );
  expect(heard).toEqual([
    expect.stringMatching(/version 9 .* client version 1\. Upgrade surefoot on the client/),
  ]);
});

describe('a patch', () => {
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.double(),
        fc.integer().map((steps) => steps / 256),
        fc.constantFrom(null, true, false, 'é', ''),
      ),
      fc.array(tie('data'), { minLength: 2, maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'b', '1', 'toString'), tie('data'), { noNullPrototype: true }),
    ),
  }));

  it('gives back any data exactly, from any base', () => {
    const roundTrips = (value, base) => {
      const out = new Writer();
      writePatch(out, value, base);
      expect(readPatch(new Reader(out.toBytes()), base)).toEqual(value);
    };
    fc.assert(fc.property(data, data, roundTrips), { numRuns: 1000 });
  });

  it('throws only a RangeError for bytes that make no sense', () => {
    const isRefusedCleanly = (bytes, base) => {
      try {
        readPatch(new Reader(Uint8Array.from(bytes)), base);
        return true;
      } catch (error) {
        return error instanceof RangeError;
      }
    };
    const byte = fc.oneof(fc.nat(14), fc.nat(255));
    fc.assert(fc.property(fc.array(byte), data, isRefusedCleanly), { numRuns: 2000 });
  });
});
