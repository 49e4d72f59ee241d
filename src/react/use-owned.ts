import { useEffect, useRef, useState } from 'react';

// React runs an effect's clean-up and then the effect again for StrictMode and hot reloads, and a parent's clean-up
// before its children's. So what an effect made ends a microtask later, and only if nothing has taken it up again.

/** Something that was made, and what ends it. */
export interface Owned<Value> {
  value: Value;
  end(this: void): void;
}

const unheld = /* @__PURE__ */ new Set<Lease<unknown>>();

/** Ends now what would end in a microtask, so that its clean-up cannot undo what its successor sets up. */
export function endUnheld(): void {
  for (const lease of unheld) lease.end();
}

class Lease<Value> {
  isEnded = false;
  private holders = 0;
  private owned: Owned<Value> | undefined;

  constructor(
    readonly inputs: readonly unknown[],
    readonly source: unknown,
    private readonly onEnd: (lease: Lease<Value>) => void,
  ) {}

  get value(): Value | undefined {
    return this.owned?.value;
  }

  /** Returns false if it came too late, and ends it. */
  fill(owned: Owned<Value>): boolean {
    if (this.isEnded) owned.end();
    else this.owned = owned;
    return !this.isEnded;
  }

  hold(): () => void {
    const lease = this as Lease<unknown>;
    this.holders++;
    unheld.delete(lease);
    return () => {
      if (--this.holders > 0 || this.isEnded) return;
      unheld.add(lease);
      queueMicrotask(() => unheld.has(lease) && this.end());
    };
  }

  end(): void {
    unheld.delete(this as Lease<unknown>);
    this.isEnded = true;
    this.owned?.end();
    this.owned = undefined;
    this.onEnd(this);
  }

  fits(inputs: readonly unknown[]): boolean {
    return !this.isEnded && inputs.every((input, index) => Object.is(input, this.inputs[index]));
  }
}

/** Returns what throws an error in this component's next render, where an error boundary can catch it. */
export function useThrow(): (error: unknown) => void {
  const [, setState] = useState();
  return (error) =>
    setState(() => {
      throw error;
    });
}

/**
 * Makes something in an effect, and keeps it until `inputs` change or the component goes. Undefined until it is made.
 * `findSource` gives one more input, which only an effect can read.
 */
export function useOwned<Value, Source = undefined>(
  create: (source: Source) => Owned<Value> | Promise<Owned<Value>>,
  given: readonly unknown[],
  findSource?: () => Source,
): Value | undefined {
  const latest = useRef<Lease<Value>>(undefined);
  const [shown, setShown] = useState<Lease<Value>>();
  const [restarts, setRestarts] = useState(0);
  const fail = useThrow();
  const inputs = [...given, restarts];

  useEffect(() => {
    const source = findSource?.() as Source;
    if (latest.current?.fits(inputs)) {
      // With a new source, the old one and its children go in a render of their own, before the next is made.
      if (latest.current.source !== source) setRestarts(restarts + 1);
      return latest.current.hold();
    }
    // A hidden <Activity> keeps its state, and must not come back with what has ended.
    const lease = new Lease<Value>(inputs, source, (ended) =>
      setShown((now) => (now === ended ? undefined : now)),
    );
    const show = (owned: Owned<Value>): void => void (lease.fill(owned) && setShown(lease));
    const made = create(source);
    if (made instanceof Promise) made.then(show, fail);
    else show(made);
    return (latest.current = lease).hold();
  }, inputs);

  return shown?.fits(inputs) ? shown.value : undefined;
}
