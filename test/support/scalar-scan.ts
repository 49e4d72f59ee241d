/** The plain search that the kernel is held against: every row's whole distance, in scalar JavaScript. */
export function scalarScan(index: { size: number; read(row: number, out: Float32Array): number }) {
  const width = 28;
  const rows = new Float32Array(index.size * width);
  const flags = Int32Array.from({ length: index.size }, (_, row) =>
    index.read(row, rows.subarray(row * width, (row + 1) * width)),
  );
  return (query: Float32Array, styles: number, kinds: number, shunned = 0) => {
    let [best, least] = [-1, Infinity];
    for (let row = 0; row < flags.length; row++) {
      if (!(flags[row] & styles && flags[row] & kinds) || flags[row] & shunned) continue;
      let cost = 0;
      for (let feature = 0; feature < width; feature++) {
        const gap = rows[row * width + feature] - query[feature];
        cost += gap * gap;
      }
      if (cost < least) [best, least] = [row, cost];
    }
    return best;
  };
}
