import { describe } from '../../../common/checks.js';

class GraphError extends Error {}

/** A place in a graph's definition, such as `root.states.Move.gaits[2]`, for error messages. */
export class Place {
  constructor(private readonly path: string = '') {}

  at(key: string | number): Place {
    if (typeof key === 'number') return new Place(`${this.path}[${key}]`);
    return new Place(this.path ? `${this.path}.${key}` : key);
  }

  toString(): string {
    return this.path || 'its top level';
  }

  error(fault: string, cause?: unknown): Error {
    return new GraphError(`The graph is refused at ${this.toString()}: ${fault}`, { cause });
  }

  /** Runs `read`, and says where it was if it throws. */
  read<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw error instanceof GraphError ? error : this.error((error as Error).message, error);
    }
  }

  /** Reads each item of a list, which must have `least` of them. */
  each<Item, Result>(
    list: readonly Item[],
    read: (item: Item, place: Place, index: number) => Result,
    least = 1,
  ): Result[] {
    const given: unknown = list;
    if (!Array.isArray(given)) throw this.error(`it is ${describe(list)}. Give a list.`);
    if (list.length < least) throw this.error('it is empty. Give at least one entry.');
    return list.map((item, index) => this.at(index).read(() => read(item, this.at(index), index)));
  }

  /** The value, which must be an object. */
  object<Value>(value: Value): Value & object {
    if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
    throw this.error(`it is ${describe(value)}. Give an object.`);
  }
}
