// The members of Colyseus 0.18 that are used here. With them written out, nothing depends on its packages.

/** A `Client` of `@colyseus/core`. */
export interface RoomClient {
  /** Stays the same when it reconnects. */
  readonly sessionId: string;
  /** Sends it bytes. */
  sendBytes(type: number, bytes: Uint8Array): void;
  /** Closes its socket. */
  leave(code?: number, reason?: string): void;
}

/** A `Room` of `@colyseus/core`. */
export interface ServerRoom {
  /** Those whose sockets are open. */
  readonly clients: readonly RoomClient[];
  /** A client that sends more is dropped. */
  maxMessagesPerSecond: number;
  /** Listens for a type of message. */
  onMessage(type: string | number, ...rest: unknown[]): unknown;
  /** Listens for a type of bytes. */
  onMessageBytes(type: number, callback: (client: RoomClient, bytes: Uint8Array) => void): unknown;
  /** Starts the loop. */
  setFixedTimestep(step: () => void, tickRate: number): void;
  /** Keeps a client's seat. */
  allowReconnection(client: RoomClient, seconds: number): { catch(handler: () => void): unknown };
  /** Ends a client's session. */
  kickClient(sessionId: string): void;
}

/** A `Room` of `@colyseus/sdk`, as `joinOrCreate` gives it. */
export interface ClientRoom {
  /** Its socket. */
  readonly connection: { readonly isOpen: boolean };
  /** Its settings for reconnection. */
  readonly reconnection: { minUptime: number };
  /** Sends bytes. */
  sendBytes(type: number, bytes: Uint8Array): void;
  /** Listens for a type of message. */
  onMessage<Message>(type: string | number, callback: (message: Message) => void): unknown;
  /** Listens for a socket that opens again. */
  onReconnect(callback: () => void): unknown;
  /** Listens for the end of the session. */
  onLeave(callback: (code: number, reason?: string) => void): unknown;
  /** Ends the session. */
  leave(): unknown;
}
