/** The value at each index of the line that best fits its neighbours. Unlike a mean, that keeps the speed at a take's ends. */
export function smooth(values: readonly number[], deviation: number): number[] {
  const reach = Math.ceil(2.5 * deviation);
  const weights = Array.from({ length: reach + 1 }, (_, apart) => Math.exp(-0.5 * (apart / deviation) ** 2));
  return values.map((own, index) => {
    let [total, offsets, squares, sum, moments] = [0, 0, 0, 0, 0];
    for (let apart = -Math.min(reach, index); apart <= reach && index + apart < values.length; apart++) {
      const weight = weights[Math.abs(apart)];
      const value = values[index + apart] - own;
      total += weight;
      offsets += weight * apart;
      squares += weight * apart * apart;
      sum += weight * value;
      moments += weight * value * apart;
    }
    return own + (sum * squares - moments * offsets) / (total * squares - offsets * offsets || 1);
  });
}

/** The value that this share of them are under. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];
}

/** The values within `reach` of an index. */
export const around = <Value>(values: readonly Value[], index: number, reach: number): Value[] =>
  values.slice(Math.max(index - reach, 0), index + reach + 1);
