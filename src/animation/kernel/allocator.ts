/** Unused memory. `rank` is its place among those of its size. */
interface Hole {
  start: number;
  end: number;
  rank: number;
}

/** Hands out ranges of addresses by best fit, and joins those that come back. No step visits every hole. */
export class Allocator {
  private readonly byStart = new Map<number, Hole>();
  private readonly byEnd = new Map<number, Hole>();
  private readonly bySize = new Map<number, Hole[]>();

  /** @param top All from here on is unused. */
  constructor(public top: number) {}

  take(size: number): number {
    const hole = (this.bySize.get(size) ?? this.smallestOver(size))?.at(-1);
    if (!hole) return (this.top += size) - size;
    this.remove(hole);
    if (hole.start + size < hole.end) this.add(hole.start + size, hole.end);
    return hole.start;
  }

  giveBack(start: number, end: number): void {
    const [before, after] = [this.byEnd.get(start), this.byStart.get(end)];
    if (before) this.remove(before);
    if (after) this.remove(after);
    if (end === this.top) this.top = before?.start ?? start;
    else this.add(before?.start ?? start, after?.end ?? end);
  }

  private smallestOver(size: number): Hole[] | undefined {
    let best = Infinity;
    for (const found of this.bySize.keys()) if (found > size && found < best) best = found;
    return this.bySize.get(best);
  }

  private add(start: number, end: number): void {
    const alike = this.bySize.get(end - start) ?? [];
    const hole = { start, end, rank: alike.length };
    alike.push(hole);
    this.bySize.set(end - start, alike);
    this.byStart.set(start, hole);
    this.byEnd.set(end, hole);
  }

  private remove({ start, end, rank }: Hole): void {
    const alike = this.bySize.get(end - start)!;
    const last = alike.pop()!;
    if (rank < alike.length) alike[(last.rank = rank)] = last;
    if (alike.length === 0) this.bySize.delete(end - start);
    this.byStart.delete(start);
    this.byEnd.delete(end);
  }
}
