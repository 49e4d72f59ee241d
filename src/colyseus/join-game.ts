import { replication, type AnySimulation } from '../index.js';
import { createClient, type Client, type ClientOptions } from '../net/index.js';
import type { ClientRoom } from './colyseus-types.js';
import { CLOSE, DATA } from './messages.js';

/** The options of `createClient`, less `send`. `onClose` also hears of a session that Colyseus ends. */
export type JoinOptions = Omit<ClientOptions, 'send'>;

const CAUSES: Record<number, string> = {
  [CLOSE.shutdown]: 'The server shut down.',
  [CLOSE.failedToReconnect]: 'The connection was lost, and its seat in the room is gone. Join again.',
};

/**
 * Plays in a room that `gameRoom` made, which the SDK has joined. The client goes on when the SDK reconnects. Closing it
 * leaves the room, and leaving the room closes it.
 */
export function joinGame(sim: AnySimulation, room: ClientRoom, options: JoinOptions): Client {
  if (typeof room?.sendBytes !== 'function' || !room.reconnection)
    throw new TypeError(
      'joinGame takes a room of @colyseus/sdk 0.18. Give it `await sdk.joinOrCreate(name)`.',
    );
  if (!room.connection.isOpen) throw new Error("This room's socket has closed. Join again.");
  let hasLeft = false;
  let failure: Error | undefined;
  const leave = (): void => void (hasLeft || (room.connection.isOpen && room.leave()));

  const client = createClient(sim, {
    ...options,
    // The SDK would queue these, and they are stale by the time that it has reconnected.
    send: (bytes) => void (room.connection.isOpen && room.sendBytes(DATA, bytes)),
    onClose(error = failure) {
      leave();
      if (options.onClose) options.onClose(error);
      else if (error) sim.use(replication).report(error);
    },
  });

  // By default the SDK does not reconnect in a session's first seconds, though the seat is kept for it.
  room.reconnection.minUptime = 0;
  room.onMessage<Uint8Array>(DATA, (bytes) => client.receive(bytes));
  // The SDK has yet to confirm the new socket when it says this.
  room.onReconnect(() => client.closed && queueMicrotask(leave));
  room.onLeave((code, reason) => {
    hasLeft = true;
    if (code !== CLOSE.consented)
      failure = new Error(
        CAUSES[code] ?? `The room closed the connection with code ${code}. ${reason ?? ''}`.trim(),
      );
    client.close();
  });
  return client;
}
