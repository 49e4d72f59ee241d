/** How many RGBA pixels differ visibly between two pictures. */
export function countChanged(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 6)) count++;
  return count;
}
