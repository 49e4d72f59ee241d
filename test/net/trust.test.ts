import { LIMITS } from 'surefoot/net';
import { describe, expect, it } from 'vitest';
import { NO_INPUT } from '../../src/net/input.js';
import { Writer } from '../../src/net/wire/bytes.js';
import { begin, KIND, seal } from '../../src/net/wire/envelope.js';
import { writeInputs } from '../../src/net/wire/inputs.js';
import { openRoom, PERFECT_LINK, seeded } from '../support/net.js';

const SESSION = 7;
const RUN = { ...NO_INPUT, move: [0, 0, 1024] };

/** A client that writes its own bytes, beside an honest player. */
async function besideCheat(options = {}) {
  const room = await openRoom(options);
  const honest = await room.join(room.spawn(20, 0));
  const entity = room.spawn();
  const sent = [];
  const connection = room.server.connect({ entity, send: (bytes) => sent.push(bytes) });
  connection.receive(seal(begin(KIND.hello, SESSION).count(1)));
  let next = 1;
  const message = (inputs, more = {}) => {
    const heading = { heard: 0, correction: 0, needsState: false, shown: 0, first: next, ...more };
    next += inputs.length;
    return seal(writeInputs(begin(KIND.input, SESSION), { ...heading, inputs }));
  };
  const topSpeed = entity.controller.settings.groundMaxSpeed;
  return { room, honest, entity, connection, sent, message, topSpeed };
}

describe('a server', () => {
  it.each([
    ['inputs eight times faster than the clock', Array(8).fill(RUN), 1],
    ['inputs in bursts', Array(30).fill(RUN), 15],
    ['a move over length 1', [{ ...NO_INPUT, move: [1024, 0, 1024] }], 1],
  ])('gives no speed for %s', async (_, inputs, every) => {
    const { room, entity, connection, message } = await besideCheat();
    // A run's speed swings within each step, so the measure is a character that the server itself runs.
    const pacer = room.spawn(-10, 0);
    const start = pacer.transform.position.clone();
    pacer.control.move.fromArray(inputs[0].move).normalize();
    room.run(180, (frame) => {
      if (frame % every === 0) connection.receive(message(inputs));
      expect(entity.transform.position.length()).toBeLessThanOrEqual(
        pacer.transform.position.distanceTo(start),
      );
    });
    expect(entity.transform.position.length()).toBeGreaterThan(8);
  });

  it('does not let a client hang in the air by holding its inputs back', async () => {
    const { room, entity, connection, message } = await besideCheat();
    entity.controller.teleport({ x: 0, y: 100, z: 0 });
    room.run(330, (frame) => frame % 15 === 0 && connection.receive(message([NO_INPUT])));
    expect(entity.controller.grounded).toBe(true);
  });

  it('limits requests, and refuses those that it does not have or that hold bad numbers', async () => {
    const asked = [];
    const { room, connection, message } = await besideCheat({
      actions: { shout: (_, data) => asked.push(data) },
    });
    const withData = (text) =>
      seal(
        begin(KIND.input, SESSION)
          .append(Uint8Array.of(0, 0, 0, 1, 1, 64, 1, 0))
          .text(text),
      );
    for (const text of ['1e999', 'NaN', '{"__proto__":1}', '[', `"${'x'.repeat(200)}"`])
      connection.receive(withData(text));
    connection.receive(message([{ ...NO_INPUT, requests: [{ action: 1 }] }]));
    expect(connection.stats.refused).toBe(6);
    const shout = { action: 0, data: 'hey' };
    room.run(180, () => connection.receive(message([{ ...NO_INPUT, requests: [shout, shout] }])));
    expect(new Set(asked)).toEqual(new Set(['hey']));
    expect(asked.length).toBeLessThanOrEqual(4 * LIMITS.requestsPerSecond);
  });

  it('rewinds no farther than its limit, whatever the client says it saw', async () => {
    const { room, connection, message } = await besideCheat();
    const rewinds = [-1e9, 1e9].map((shown) => {
      room.run(30, () => connection.receive(message([NO_INPUT], { shown })));
      return connection.rewind;
    });
    expect(rewinds).toEqual([0.5, 0]);
  });

  it('drops what is too large or too frequent, and answers a flood with little', async () => {
    const { room, connection, message, sent } = await besideCheat();
    for (const junk of [new Uint8Array(1 << 24), new Uint8Array(0), 'text', null, {}])
      connection.receive(junk);
    expect(connection.stats.refused).toBe(5);
    for (let count = 0; count < 1000; count++) connection.receive(message([RUN]));
    expect(connection.stats.refused).toBeGreaterThan(1000 - LIMITS.messagesPerSecond);
    room.run(60, (frame) => {
      for (let count = 0; count < 50; count++)
        connection.receive(seal(begin(KIND.hello, 50 * frame + count).count(1)));
    });
    expect(sent.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(30_000);
  });

  it("takes nothing of one player's messages for another's", async () => {
    const { room, honest, entity, connection } = await besideCheat();
    const deliver = honest.up.receive;
    honest.up.receive = (bytes) => (connection.receive(bytes), deliver(bytes));
    honest.hero.control.move.set(0, 0, 1);
    room.run(60);
    expect([entity.transform.position.z, honest.entity.transform.position.z > 2]).toEqual([0, true]);
  });

  it('shrugs off seeded random and mangled bytes, with or without a right checksum', async () => {
    const actions = { roll: ({ animator }) => animator.play('Roll') };
    const { room, honest, entity, connection, message, topSpeed } = await besideCheat({ actions });
    const random = seeded(8);
    const below = (limit) => Math.floor(random() * limit);
    const mangled = () => {
      const bytes = message([
        { ...RUN, face: [9, 9, 9], digest: 5, requests: [{ action: 0, data: [1] }] },
        RUN,
      ]);
      for (let count = below(4); count >= 0; count--) bytes[5 + below(bytes.length - 5)] = below(256);
      return bytes.subarray(0, random() < 0.3 ? below(bytes.length) : -4);
    };
    const noise = () => Uint8Array.from({ length: below(60) }, () => below(random() < 0.5 ? 256 : 4));
    honest.hero.control.move.set(1, 0, 0);
    room.run(400, () => {
      for (let count = 0; count < 5; count++) connection.receive(random() < 0.5 ? noise() : mangled());
      connection.receive(seal(new Writer().append(mangled())));
      connection.receive(seal(begin(KIND.input, SESSION).append(noise())));
      expect(entity.controller.velocity.clone().setY(0).length()).toBeLessThan(2 * topSpeed);
    });
    expect(connection.stats.refused).toBeGreaterThan(2000);
    expect([honest.client.stats.corrections, honest.connection.stats.refused]).toEqual([0, 0]);
    expect(honest.entity.transform.position.x).toBeGreaterThan(20 + 5 * topSpeed);
  });

  it('closes only the connection whose transport throws', async () => {
    const room = await openRoom({ link: PERFECT_LINK });
    const honest = await room.join();
    const closings = [];
    const send = () => {
      throw new Error('The socket is closed.');
    };
    const connection = room.server.connect({
      entity: room.spawn(5, 0),
      send,
      onClose: (error) => closings.push(error),
    });
    connection.receive(seal(begin(KIND.hello, SESSION).count(1)));
    room.run(10);
    expect(closings.map(({ message }) => message)).toEqual(['The socket is closed.']);
    expect(room.server.connections).toEqual([honest.connection]);
  });
});

it('lets a client play on through cut, garbled and repeated messages', async () => {
  const room = await openRoom();
  const other = room.spawn(5, 0);
  const player = await room.join();
  const [random, deliver] = [seeded(9), player.down.receive];
  player.down.receive = (bytes) => {
    deliver(bytes.subarray(0, Math.floor(random() * bytes.length)));
    deliver(bytes.map((byte) => (random() < 0.2 ? byte ^ 1 : byte)));
    deliver(bytes);
    deliver(bytes);
  };
  for (const { control } of [other, player.hero]) control.move.set(0, 0, 1);
  room.run(120);
  expect(player.client.stats.corrections).toBe(0);
  expect(player.see(other).transform.position.z).toBeGreaterThan(6);
});
