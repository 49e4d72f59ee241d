import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { findFreePort, loadColyseus } from '../support/colyseus.js';

/** For each player and each second. */
type Traffic = { messages: number; bytes: number };

/** The milliseconds of CPU time in each second that a Colyseus process takes to carry this traffic on loopback, with no game. */
export async function timeSockets(count: number, down: Traffic, up: Traffic) {
  const port = await findFreePort();
  const server = fork(new URL('sockets-server.ts', import.meta.url), [JSON.stringify({ port, down })]);
  let loop: NodeJS.Timeout | undefined;
  try {
    await once(server, 'message');
    const sdk = new (loadColyseus('sdk').Client)(`http://127.0.0.1:${port}`);
    const rooms = [];
    while (rooms.length < count) {
      const room = await sdk.joinOrCreate('idle');
      room.onMessage(0, () => {});
      room.reconnection.enabled = false;
      rooms.push(room);
    }
    // Spread over time, as players' messages are, since each wakes the server.
    const [message, start] = [new Uint8Array(up.bytes / up.messages), performance.now()];
    let sent = 0;
    loop = setInterval(() => {
      const due = ((performance.now() - start) / 1000) * up.messages * count;
      while (sent < due) rooms[sent++ % count].sendBytes(0, message);
    }, 1);

    await sleep(3000);
    const before = await rooms[0].request('usage');
    await sleep(5000);
    const after = await rooms[0].request('usage');
    return (after.micros - before.micros) / 1000 / ((after.tick - before.tick) / 60);
  } finally {
    clearInterval(loop);
    server.kill('SIGKILL');
  }
}
