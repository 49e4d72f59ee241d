/**
 * Multiplayer over any transport: a server that has the last word, and clients that predict their own characters.
 *
 * @module surefoot/net
 */

export { createClient, type Client, type ClientOptions, type ClientStats } from './client/client.js';
export type { Actions, SharedOptions } from './options.js';
export type { Connection, ConnectionStats, ConnectOptions } from './server/connection.js';
export { createServer, type Server, type ServerOptions } from './server/server.js';
export { LIMITS, PROTOCOL_VERSION, type Send } from './wire/envelope.js';
