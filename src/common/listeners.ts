/** A listener, which is undefined once it has been removed. */
export interface ListenerEntry<Listener> {
  listener: Listener | undefined;
  readonly order: number;
}

/** Callbacks in order. One can add or remove another while they are being called. */
export class Listeners<Listener> {
  /** Lowest order first, then oldest first. The list is replaced, never changed, so a loop may hold it. */
  entries: readonly ListenerEntry<Listener>[] = [];

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  /** Returns its remover. */
  add(listener: Listener, order = 0): () => void {
    const entry: ListenerEntry<Listener> = { listener, order };
    this.entries = [...this.entries, entry].sort((a, b) => a.order - b.order);
    return () => {
      entry.listener = undefined;
      this.entries = this.entries.filter((other) => other !== entry);
    };
  }

  clear(): void {
    for (const entry of this.entries) entry.listener = undefined;
    this.entries = [];
  }
}
