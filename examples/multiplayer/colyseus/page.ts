// Plays in a Colyseus room.
import { Client, CloseCode } from '@colyseus/sdk';
import { joinGame } from 'surefoot/colyseus';
import { announce } from '../../shared/banner.js';
import { setText } from '../../shared/dom.js';
import { degrade } from '../link.js';
import { play } from '../play.js';

await play({ latency: 0, jitter: 0, loss: 0 }, async (sim, options, conditions, panel) => {
  const room = await new Client(`${location.origin}/colyseus`).joinOrCreate('arena');
  const client = joinGame(sim, degrade(room, conditions), options);

  room.onDrop(() => announce('Reconnecting…', Infinity));
  room.onReconnect(() => announce('Reconnected.'));
  // Otherwise a closed tab counts as a dropped socket, and its character waits out the grace time.
  addEventListener('pagehide', () => client.close());
  const drop = (): void =>
    void (room.connection.isOpen && room.connection.close(CloseCode.MAY_TRY_RECONNECT));
  panel.add({ drop }, 'drop').name('Drop the connection');
  setText('where', `Room ${room.roomId}. Open this page in another window to join it.`);
  Object.assign(window, { room });
  return client;
});
