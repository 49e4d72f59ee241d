import { LIMITS } from '../net/index.js';

/** The type of the messages that carry the bytes of `surefoot/net`. A number under 128 takes one byte. */
export const DATA = 127;

/** Colyseus's close codes. */
export const CLOSE = { consented: 4000, shutdown: 4001, error: 4002, failedToReconnect: 4003 } as const;

/** Colyseus puts its own code and the message's type before the bytes. */
const HEADER_BYTES = 2;

/**
 * The largest WebSocket message that `joinGame` sends, in bytes. Give it to the transport as `maxPayload`, or more if
 * messages of your own need it.
 */
export const MAX_PAYLOAD: number = LIMITS.messageBytes + HEADER_BYTES;
