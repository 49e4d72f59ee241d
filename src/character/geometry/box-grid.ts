import type { Box3 } from 'three';

/** Cells per metre at each level. A box goes in the finest level whose cells are as wide as it. The last holds anything. */
const SCALES = [1 / 4, 1 / 32, 1 / 256, 1 / 2048, 0];
/** Shifts the cells' walls off round numbers, such as a floor at zero. Being large, it also makes truncation round down. */
const SHIFT = 2 ** 20 + 0.37;
const NONE = -1;

/** The cells that a box meets: the first along X, Y and Z, then the last. */
const span = new Int32Array(6);

function findSpan({ min, max }: Box3, level: number): void {
  const scale = SCALES[level];
  span[0] = min.x * scale + SHIFT;
  span[1] = min.y * scale + SHIFT;
  span[2] = min.z * scale + SHIFT;
  span[3] = max.x * scale + SHIFT;
  span[4] = max.y * scale + SHIFT;
  span[5] = max.z * scale + SHIFT;
}

/** Far enough out, cell numbers overflow. */
const FARTHEST = 1e9;

function levelOf({ min, max }: Box3): number {
  if (!(Math.abs(min.x) + Math.abs(min.y) + Math.abs(min.z) < FARTHEST)) return SCALES.length - 1;
  const width = Math.max(max.x - min.x, max.y - min.y, max.z - min.z);
  let level = 0;
  while (level < SCALES.length - 1 && !(width * SCALES[level] <= 1)) level++;
  return level;
}

/** Finds the items whose boxes meet a box. Cells share buckets by a hash, so the world has no edge. */
export class BoxGrid<Item> {
  /** Counts the changes. */
  version = 0;
  private readonly items: (Item | undefined)[] = [];
  private readonly freeIds: number[] = [];
  /** For each id: six bounds, six cell numbers, a level, and the last search that met it. */
  readonly bounds: number[] = [];
  readonly spans: number[] = [];
  private readonly levels: number[] = [];
  private readonly metIn: number[] = [];
  private readonly levelCounts = SCALES.map(() => 0);
  /** The version at which a level last lost its last item. */
  private emptiedAt = 0;
  private searches = 0;
  /** For each bucket: its first link, and the version at which anything in it last changed. */
  private heads = new Int32Array(64).fill(NONE);
  private changedAt = new Float64Array(64);
  /** Each link is two numbers: an id, and the next link. */
  private readonly links: number[] = [];
  private freeLink = NONE;
  /** The buckets that `listBuckets` found. */
  private readonly buckets: number[] = [];

  get size(): number {
    return this.items.length - this.freeIds.length;
  }

  /** Returns the item's id. */
  add(item: Item, box: Box3): number {
    if (this.size * 8 >= this.heads.length) this.grow();
    const id = this.freeIds.pop() ?? this.items.length;
    this.items[id] = item;
    this.metIn[id] = 0;
    this.writeBounds(id, box);
    this.enter(id, box, levelOf(box));
    return id;
  }

  move(id: number, box: Box3): void {
    this.writeBounds(id, box);
    const level = levelOf(box);
    findSpan(box, level);
    let stays = level === this.levels[id];
    for (let at = 0; at < 6; at++) stays &&= span[at] === this.spans[id * 6 + at];
    if (stays) this.noteChange(this.listBuckets(level));
    else {
      this.leave(id);
      this.enter(id, box, level);
    }
  }

  remove(id: number): void {
    this.leave(id);
    this.items[id] = undefined;
    this.freeIds.push(id);
  }

  /** Writes the items that meet `box` to the front of `target`, in no particular order, and returns how many. */
  search(box: Box3, target: Item[]): number {
    const { items, heads, links, buckets, metIn } = this;
    const search = (this.searches = (this.searches % 1e9) + 1);
    let count = 0;
    for (let level = 0; level < SCALES.length; level++) {
      if (this.levelCounts[level] === 0) continue;
      findSpan(box, level);
      for (let at = this.listBuckets(level) - 1; at >= 0; at--) {
        for (let link = heads[buckets[at]]; link !== NONE; link = links[link + 1]) {
          const id = links[link];
          if (!this.meets(id, box) || metIn[id] === search) continue;
          metIn[id] = search;
          target[count++] = items[id]!;
        }
      }
    }
    return count;
  }

  /** False only if nothing that meets `box`, or did, has been added, moved or removed since `version`. */
  mayHaveChanged(box: Box3, version: number): boolean {
    if (version === this.version) return false;
    if (version < this.emptiedAt) return true;
    for (let level = 0; level < SCALES.length; level++) {
      if (this.levelCounts[level] === 0) continue;
      findSpan(box, level);
      for (let at = this.listBuckets(level) - 1; at >= 0; at--) {
        if (this.changedAt[this.buckets[at]] > version) return true;
      }
    }
    return false;
  }

  /** 1 or 0. It has no branches, since the processor would guess half of them wrong. */
  private meets(id: number, { min, max }: Box3): number {
    const { bounds } = this;
    const at = id * 6;
    return (
      +(bounds[at] <= max.x) &
      +(bounds[at + 1] <= max.y) &
      +(bounds[at + 2] <= max.z) &
      +(bounds[at + 3] >= min.x) &
      +(bounds[at + 4] >= min.y) &
      +(bounds[at + 5] >= min.z)
    );
  }

  private writeBounds(id: number, { min, max }: Box3): void {
    const { bounds } = this;
    bounds[id * 6] = min.x;
    bounds[id * 6 + 1] = min.y;
    bounds[id * 6 + 2] = min.z;
    bounds[id * 6 + 3] = max.x;
    bounds[id * 6 + 4] = max.y;
    bounds[id * 6 + 5] = max.z;
  }

  /** Lists the buckets of the cells in `span`, and returns how many. */
  private listBuckets(level: number): number {
    const { buckets } = this;
    const mask = this.heads.length - 1;
    let count = 0;
    if (SCALES[level] === 0) span.fill(0);
    const cells = (span[3] - span[0] + 1) * (span[4] - span[1] + 1) * (span[5] - span[2] + 1);
    if (cells > mask || span[3] < span[0] || span[4] < span[1] || span[5] < span[2]) {
      for (; count <= mask; count++) buckets[count] = count;
      return count;
    }
    for (let z = span[2]; z <= span[5]; z++) {
      for (let y = span[1]; y <= span[4]; y++) {
        const row = Math.imul(z, 0x9e3779b1) ^ Math.imul(y + level * 101, 0x85ebca6b);
        for (let x = span[0]; x <= span[3]; x++) buckets[count++] = ((row >>> 9) + x) & mask;
      }
    }
    return count;
  }

  private listBucketsOf(id: number): number {
    for (let at = 0; at < 6; at++) span[at] = this.spans[id * 6 + at];
    return this.listBuckets(this.levels[id]);
  }

  private noteChange(bucketCount: number): void {
    this.version++;
    for (let at = 0; at < bucketCount; at++) this.changedAt[this.buckets[at]] = this.version;
  }

  private enter(id: number, box: Box3, level: number): void {
    findSpan(box, level);
    for (let at = 0; at < 6; at++) this.spans[id * 6 + at] = span[at];
    this.levelCounts[(this.levels[id] = level)]++;
    this.link(id);
  }

  private link(id: number): void {
    const { heads, links, buckets } = this;
    const count = this.listBucketsOf(id);
    for (let at = 0; at < count; at++) {
      const link = this.freeLink === NONE ? links.length : this.freeLink;
      if (link === this.freeLink) this.freeLink = links[link + 1];
      links[link] = id;
      links[link + 1] = heads[buckets[at]];
      heads[buckets[at]] = link;
    }
    this.noteChange(count);
  }

  private leave(id: number): void {
    const { heads, links, buckets } = this;
    const count = this.listBucketsOf(id);
    for (let at = 0; at < count; at++) {
      let before = NONE;
      let link = heads[buckets[at]];
      for (; links[link] !== id; link = links[link + 1]) before = link;
      if (before === NONE) heads[buckets[at]] = links[link + 1];
      else links[before + 1] = links[link + 1];
      links[link + 1] = this.freeLink;
      this.freeLink = link;
    }
    this.noteChange(count);
    if (--this.levelCounts[this.levels[id]] === 0) this.emptiedAt = this.version;
  }

  private grow(): void {
    this.heads = new Int32Array(this.heads.length * 4).fill(NONE);
    this.changedAt = new Float64Array(this.heads.length).fill(++this.version);
    this.links.length = 0;
    this.freeLink = NONE;
    this.items.forEach((item, id) => item && this.link(id));
  }
}
