import type { Simulation } from 'surefoot';
import type { ClientRoom } from 'surefoot/colyseus';

export interface Conditions {
  /** There and back, in milliseconds. */
  latency: number;
  /** The most that is added to each way, in milliseconds. */
  jitter: number;
  /** The share of packets that never arrive, from 0 to 1. */
  loss: number;
}

type Deliver = (bytes: Uint8Array) => void;
type Later = (callback: () => void, milliseconds: number) => unknown;

/** One way of a pretend network, whose packets come late, out of order or not at all. `later` keeps its time. */
export function createLink(conditions: Conditions, deliver: Deliver, later: Later = setTimeout): Deliver {
  return (bytes) => {
    if (Math.random() < conditions.loss) return;
    const copy = new Uint8Array(bytes);
    later(() => deliver(copy), conditions.latency / 2 + conditions.jitter * Math.random());
  };
}

/** Keeps a link's time by a simulation's ticks, so that the link slows down with a device that cannot keep up. */
export function byTicks(sim: Simulation): Later {
  const now = (): number => 1000 * sim.tick * sim.dt;
  const onTheWay = new Map<() => void, number>();
  sim.addSystem('control', () => {
    for (const [deliver, due] of onTheWay) if (due <= now() && onTheWay.delete(deliver)) deliver();
  });
  return (deliver, delay) => onTheWay.set(deliver, now() + delay);
}

/** Puts such a link on top of a Colyseus room's socket, both ways. A real game gives `joinGame` the room as it is. */
export function degrade(room: ClientRoom, conditions: Conditions, later?: Later): ClientRoom {
  const [sendBytes, onMessage] = [room.sendBytes.bind(room), room.onMessage.bind(room)];
  return Object.assign(room, {
    sendBytes(type: number, bytes: Uint8Array) {
      createLink(conditions, (late) => room.connection.isOpen && sendBytes(type, late), later)(bytes);
    },
    onMessage(type: string | number, callback: (message: unknown) => void) {
      const link = createLink(conditions, callback, later);
      return onMessage(type, (message) =>
        message instanceof Uint8Array ? link(message) : callback(message),
      );
    },
  });
}
