import type { Sealed } from './codec/envelope.js';

/** Copies of this many snapshots are known for the simulation's own. An older copy is matched as another's would be. */
const MOST_REMEMBERED = 4096;
const FEWEST_TO_SWEEP = 1024;

type Key = number | string;

/** An object, and the numbers of the first and last snapshot in which it had its key. */
interface Holding {
  readonly holder: WeakRef<object>;
  readonly from: number;
  until: number;
}

/** The objects that one snapshot's ids and handles stood for. It holds them, and the registry does not. */
export class SnapshotRefs {
  private readonly held: object[] = [];

  constructor(
    private readonly registry: IdentityRegistry,
    readonly number: number,
  ) {}

  keep(kind: string, key: Key, object: object | null | undefined): void {
    if (!object) return;
    this.held.push(object);
    this.registry.note(kind, key, object, this.number);
  }
}

/** Finds the objects of one snapshot again. */
export class SnapshotLookup {
  /** Whether any was not found, and so had to be made anew. */
  hasMissed = false;

  /** With no `snapshot` number, the snapshot was taken elsewhere, and each key stands for whatever had it last. */
  constructor(
    private readonly registry: IdentityRegistry,
    private readonly snapshot: number | undefined,
  ) {}

  get isOwn(): boolean {
    return this.snapshot !== undefined;
  }

  find<Found extends object>(kind: string, key: Key): Found | undefined {
    const found = this.peek<Found>(kind, key);
    if (!found) this.hasMissed = true;
    return found;
  }

  /** As `find`, for what need not be there. */
  peek<Found extends object>(kind: string, key: Key): Found | undefined {
    return this.registry.find(kind, key, this.snapshot) as Found | undefined;
  }
}

/**
 * Remembers which object had each id and handle at each snapshot. The key alone will not do: after a restore, the
 * same ids and handles are given out again, to other objects. It holds them weakly: a removed object comes back as
 * itself only if the user still holds that object, or the array of a snapshot that has it.
 */
export class IdentityRegistry {
  private readonly holdings = new Map<string, Map<Key, Holding[]>>();
  private readonly refsOfBytes = new WeakMap<object, { refs: SnapshotRefs; key: string }>();
  /** Least recently used first. */
  private readonly numberOfKey = new Map<string, number>();
  private snapshots = 0;
  private size = 0;
  private sweepAt = FEWEST_TO_SWEEP;

  newRefs(): SnapshotRefs {
    if (this.size >= this.sweepAt) this.sweep();
    return new SnapshotRefs(this, this.snapshots++);
  }

  /** `owner` is the id of the one character that the bytes are of. To any other, they come from elsewhere. */
  file({ bytes, checksum }: Sealed, refs: SnapshotRefs, owner = 0): void {
    const { numberOfKey: numbers } = this;
    const key = `${owner} ${checksum}`;
    this.refsOfBytes.set(bytes, { refs, key });
    numbers.delete(key);
    numbers.set(key, refs.number);
    if (numbers.size > MOST_REMEMBERED) numbers.delete(numbers.keys().next().value!);
  }

  lookUp({ bytes, checksum }: Sealed, owner = 0): SnapshotLookup {
    const key = `${owner} ${checksum}`;
    // The user may have filled the same array with another snapshot.
    const filed = this.refsOfBytes.get(bytes);
    return new SnapshotLookup(this, filed?.key === key ? filed.refs.number : this.numberOfKey.get(key));
  }

  note(kind: string, key: Key, object: object, snapshot: number): void {
    let ofKind = this.holdings.get(kind);
    if (!ofKind) this.holdings.set(kind, (ofKind = new Map<Key, Holding[]>()));
    const holdings = ofKind.get(key) ?? [];
    const last = holdings.at(-1);
    if (last?.holder.deref() === object) return void (last.until = snapshot);
    holdings.push({ holder: new WeakRef(object), from: snapshot, until: snapshot });
    ofKind.set(key, holdings);
    this.size++;
  }

  find(kind: string, key: Key, snapshot: number | undefined): object | undefined {
    const holdings = this.holdings.get(kind)?.get(key);
    const fits = ({ from, until }: Holding): boolean =>
      snapshot === undefined || (from <= snapshot && snapshot <= until);
    return holdings?.findLast(fits)?.holder.deref();
  }

  private sweep(): void {
    this.size = 0;
    for (const [kind, ofKind] of this.holdings) {
      for (const [key, holdings] of ofKind) {
        const living = holdings.filter(({ holder }) => holder.deref());
        if (living.length > 0) ofKind.set(key, living);
        else ofKind.delete(key);
        this.size += living.length;
      }
      if (ofKind.size === 0) this.holdings.delete(kind);
    }
    this.sweepAt = Math.max(2 * this.size, FEWEST_TO_SWEEP);
  }
}
