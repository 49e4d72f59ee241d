import type { Host } from './hosts/host.js';

export const percentile = (values: number[], share: number) =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];

/**
 * Runs the contenders in turn, round after round, so that a slow spell hits them all alike. Their turns are of
 * one length, or the collector's work on a slow one's garbage would swamp a quick one.
 * Returns each one's median microseconds per call.
 */
export function compare<Name extends string>(
  host: Host,
  contenders: Record<Name, () => void>,
  { rounds = 15, warmUp = 4, turnMilliseconds = 250 } = {},
) {
  const sides = Object.entries<() => void>(contenders).map(([name, run]) => ({
    name,
    run,
    times: [] as number[],
  }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { run, times } of sides) {
      const [start, end] = [host.now(), performance.now() + turnMilliseconds];
      let calls = 0;
      for (; performance.now() < end; calls++) run();
      if (round >= 0) times.push((host.now() - start) / calls);
    }
  }
  const medians = sides.map(({ name, times }) => [name, percentile(times, 0.5)]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

/** How long each of so many calls in a row takes by the wall clock, in milliseconds. */
export function timeEach(run: () => void, calls: number) {
  return Array.from({ length: calls }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
}

interface ProfileNode {
  callFrame: { functionName: string };
  selfSize: number;
  children: ProfileNode[];
}

/**
 * Runs `work` under V8's sampling heap profiler. Returns what gives the bytes that were allocated, per call,
 * in `work` as a whole or under the functions whose names match.
 */
export async function traceGarbage(host: Host, work: () => void, calls: number) {
  function traced() {
    for (let call = 0; call < calls; call++) work();
  }
  await host.inspect('HeapProfiler.startSampling', {
    samplingInterval: 1024,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  traced();
  const { profile } = (await host.inspect('HeapProfiler.stopSampling')) as { profile: { head: ProfileNode } };
  const under = (names: RegExp, node: ProfileNode, isInside: boolean): number => {
    const counts = isInside || names.test(node.callFrame.functionName);
    return node.children.reduce(
      (sum, child) => sum + under(names, child, counts),
      counts ? node.selfSize : 0,
    );
  };
  return (names = /^traced/) => under(names, profile.head, false) / calls;
}

/** Prints the head of a Markdown table, and returns what prints a row. */
export function table(...headings: string[]) {
  const row = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);
  console.log(' ');
  row(...headings);
  row(...headings.map(() => '---'));
  return row;
}

const figure = (value: number) => value.toFixed(value < 1 ? 2 : value < 20 ? 1 : 0);
export const micros = (value: number) => `${figure(value)} µs`;
export const millis = (value: number) => `${figure(value)} ms`;
export const times = (ratio: number) => `**${figure(ratio)}×**`;
export const bytes = (value: number) =>
  value < 1000 ? `${value.toFixed(0)} B` : `${figure(value / 1000)} KB`;

export function checkSameWork(isSame: boolean, difference: string) {
  if (!isSame) throw new Error(`The sides did not do the same work: ${difference}.`);
}
