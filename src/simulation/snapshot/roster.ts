import type { Sealed } from './envelope.js';

/** Copies of this many snapshots are known for the simulation's own. An older copy is matched as another's would be. */
const MOST_REMEMBERED = 4096;
const FEWEST_TO_SWEEP = 1024;

type Key = number | string;

/** An object, and the first and last page on which it had its key. */
interface Tenure {
  readonly holder: WeakRef<object>;
  readonly from: number;
  until: number;
}

/** The objects that one snapshot's ids and handles stood for. It holds them, and the roster does not. */
export class Page {
  private readonly held: object[] = [];

  constructor(
    private readonly roster: Roster,
    readonly number: number,
  ) {}

  keep(kind: string, key: Key, object: object | null | undefined): void {
    if (!object) return;
    this.held.push(object);
    this.roster.note(kind, key, object, this.number);
  }
}

/** Finds the objects of one snapshot again. */
export class Lookup {
  /** Whether any was not found, and so had to be made anew. */
  hasMissed = false;

  /** With no `page`, the snapshot was taken elsewhere, and each key stands for whatever had it last. */
  constructor(
    private readonly roster: Roster,
    private readonly page: number | undefined,
  ) {}

  get isOwn(): boolean {
    return this.page !== undefined;
  }

  find<Found extends object>(kind: string, key: Key): Found | undefined {
    const found = this.peek<Found>(kind, key);
    if (!found) this.hasMissed = true;
    return found;
  }

  /** As `find`, for what need not be there. */
  peek<Found extends object>(kind: string, key: Key): Found | undefined {
    return this.roster.find(kind, key, this.page) as Found | undefined;
  }
}

/**
 * Remembers which object had each id and handle at each snapshot. The key alone will not do: after a restore, the
 * same ids and handles are given out again, to other objects. Whatever was removed lives as long as the user holds
 * either it or the bytes of a snapshot that has it.
 */
export class Roster {
  private readonly tenures = new Map<string, Map<Key, Tenure[]>>();
  private readonly pageOfBytes = new WeakMap<object, { page: Page; key: string }>();
  /** Least recently used first. */
  private readonly numberOfKey = new Map<string, number>();
  private pages = 0;
  private size = 0;
  private sweepAt = FEWEST_TO_SWEEP;

  newPage(): Page {
    if (this.size >= this.sweepAt) this.sweep();
    return new Page(this, this.pages++);
  }

  /** `owner` is the id of the one character that the bytes are of. To any other, they come from elsewhere. */
  file({ bytes, checksum }: Sealed, page: Page, owner = 0): void {
    const { numberOfKey: numbers } = this;
    const key = `${owner} ${checksum}`;
    this.pageOfBytes.set(bytes, { page, key });
    numbers.delete(key);
    numbers.set(key, page.number);
    if (numbers.size > MOST_REMEMBERED) numbers.delete(numbers.keys().next().value!);
  }

  lookUp({ bytes, checksum }: Sealed, owner = 0): Lookup {
    const key = `${owner} ${checksum}`;
    // The user may have filled the same array with another snapshot.
    const filed = this.pageOfBytes.get(bytes);
    return new Lookup(this, filed?.key === key ? filed.page.number : this.numberOfKey.get(key));
  }

  note(kind: string, key: Key, object: object, page: number): void {
    let ofKind = this.tenures.get(kind);
    if (!ofKind) this.tenures.set(kind, (ofKind = new Map<Key, Tenure[]>()));
    const tenures = ofKind.get(key) ?? [];
    const last = tenures.at(-1);
    if (last?.holder.deref() === object) return void (last.until = page);
    tenures.push({ holder: new WeakRef(object), from: page, until: page });
    ofKind.set(key, tenures);
    this.size++;
  }

  find(kind: string, key: Key, page: number | undefined): object | undefined {
    const tenures = this.tenures.get(kind)?.get(key);
    const fits = ({ from, until }: Tenure): boolean => page === undefined || (from <= page && page <= until);
    return tenures?.findLast(fits)?.holder.deref();
  }

  private sweep(): void {
    this.size = 0;
    for (const ofKind of this.tenures.values()) {
      for (const [key, tenures] of ofKind) {
        const living = tenures.filter(({ holder }) => holder.deref());
        if (living.length > 0) ofKind.set(key, living);
        else ofKind.delete(key);
        this.size += living.length;
      }
    }
    this.sweepAt = Math.max(2 * this.size, FEWEST_TO_SWEEP);
  }
}
