/**
 * Runs `surefoot/net` in a Colyseus room. You hand it Colyseus's own class and objects, and it imports none of
 * Colyseus's packages, so a page gets no server code and a server needs no SDK.
 *
 * @module surefoot/colyseus
 */
export type { ClientRoom, RoomClient, ServerRoom } from './colyseus-types.js';
export { gameRoom, type Game, type GameRoom } from './game-room.js';
export { joinGame, type JoinOptions } from './join-game.js';
export { MAX_PAYLOAD } from './messages.js';
