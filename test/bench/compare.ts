/** CPU time, since a shared machine stretches the wall clock. Includes the collector's threads. */
function cpuMicroseconds() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Runs the contenders in turn, round after round, so that a slow spell hits them all alike.
 * Returns each one's median microseconds per call.
 */
export function compare(
  contenders: Record<string, () => void>,
  { rounds = 15, calls = 20, warmUp = 3 } = {},
) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, [] as number[]]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const start = cpuMicroseconds();
      for (let call = 0; call < calls; call++) run();
      if (round >= 0) samples[name].push((cpuMicroseconds() - start) / calls);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}
