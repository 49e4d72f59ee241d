export interface Conditions {
  /** There and back, in milliseconds. */
  latency: number;
  /** The most that is added to each way, in milliseconds. */
  jitter: number;
  /** The share of packets that never arrive, from 0 to 1. */
  loss: number;
}

/** One way of a pretend network. Packets are copied, and may come late, out of order or not at all. */
export class Link<Packet> {
  private onTheWay: { packet: Packet; due: number }[] = [];

  /** `now` gives milliseconds. */
  constructor(
    private readonly conditions: Conditions,
    private readonly now: () => number,
    private readonly random = Math.random,
  ) {}

  send(packet: Packet): void {
    const { latency, jitter, loss } = this.conditions;
    if (this.random() < loss) return;
    this.onTheWay.push({
      packet: structuredClone(packet),
      due: this.now() + latency / 2 + jitter * this.random(),
    });
  }

  receive(): Packet[] {
    const now = this.now();
    const arrived = this.onTheWay.filter(({ due }) => due <= now);
    this.onTheWay = this.onTheWay.filter(({ due }) => due > now);
    return arrived.sort((a, b) => a.due - b.due).map(({ packet }) => packet);
  }
}
