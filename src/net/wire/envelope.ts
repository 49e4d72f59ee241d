// | kind 1 | session 4 | body | checksum 4 |
// Every later version must keep this, and the version as the first number of a hello and of a welcome.
import { Reader, Writer } from './bytes.js';

/** The version of the network protocol. A server and a client must have the same one. */
export const PROTOCOL_VERSION = 1;

/** What a server takes from one client. A message past these is dropped, and counted in `stats.refused`. */
export const LIMITS = {
  /** The most bytes in one message. */
  messageBytes: 1024,
  /** Messages a second. A client sends 30. */
  messagesPerSecond: 120,
  /** Requests a second. A client holds any more back. */
  requestsPerSecond: 20,
  /** The most bytes in one request's data, as JSON. */
  requestBytes: 128,
} as const;

/** The first three go from a client to its server, and the rest back. */
export const KIND = { hello: 1, input: 2, leave: 3, welcome: 4, update: 5, goodbye: 6, unknown: 7 } as const;

/** Why a client leaves. */
export const LEAVING = { done: 0, tickRate: 1, asset: 2 } as const;

/** Hands one message to a transport. It may be lost, repeated or overtaken, but must arrive whole or not at all. */
export type Send = (bytes: Uint8Array<ArrayBuffer>) => void;

export interface Message {
  readonly kind: number;
  /** Chosen by the client, so that nothing of an earlier connection is taken for this one's. */
  readonly session: number;
  readonly body: Reader;
}

const [HEADER_BYTES, CHECKSUM_BYTES] = [5, 4];

/** 32-bit FNV-1a. It catches what is cut or garbled, and is no defence against forgery. */
function checksumOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >>> 0;
}

export const begin = (kind: number, session: number): Writer => new Writer().byte(kind).word(session);

export function seal(message: Writer): Uint8Array<ArrayBuffer> {
  return message.word(checksumOf(message.toBytes())).toBytes();
}

/** Undefined for whatever is not bytes, such as a text frame. */
export function toBytes(given: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  return given instanceof ArrayBuffer ? new Uint8Array(given) : undefined;
}

/** Undefined unless the bytes are one whole message. */
export function unseal(bytes: Uint8Array): Message | undefined {
  const length = bytes.length - CHECKSUM_BYTES;
  if (length < HEADER_BYTES) return undefined;
  const contents = bytes.subarray(0, length);
  if (new Reader(bytes.subarray(length)).word() !== checksumOf(contents)) return undefined;
  const body = new Reader(contents);
  return { kind: body.byte(), session: body.word(), body };
}

export function versionError(server: number, client: number): Error {
  return new Error(
    `The server speaks version ${server} of surefoot's network protocol, and the client version ${client}. ` +
      `Upgrade surefoot on the ${server < client ? 'server' : 'client'}.`,
  );
}
