import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { gameRoom, MAX_PAYLOAD } from 'surefoot/colyseus';
import { WebSocket } from 'ws';
import { MAX_PLAYERS, openMatch } from '../game.js';
import { loadCharacters } from '../rules.js';

// This global is all that Colyseus misses in Node 20.
if (!('WebSocket' in globalThis)) Object.assign(globalThis, { WebSocket });

export async function listen(port: number, fighters?: number): Promise<void> {
  const characters = await loadCharacters();
  class Arena extends gameRoom(Room, () => openMatch(characters, fighters)) {
    override maxClients = MAX_PLAYERS;
  }
  const server = new Server({ transport: new WebSocketTransport({ maxPayload: MAX_PAYLOAD }), greet: false });
  server.define('arena', Arena);
  await server.listen(port, '127.0.0.1');
}
