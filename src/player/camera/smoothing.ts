/** The share of a gap that is closed in `seconds`. */
export function closed(sharpness: number, seconds: number): number {
  return sharpness === Infinity ? 1 : -Math.expm1(-sharpness * seconds);
}

/**
 * The share of a target's move in one frame that a follower has not made up by the frame's end. It is exact for
 * a steady move. Closing the gap to where the target ends up would trail it less at low frame rates than at high.
 */
export function trailing(sharpness: number, seconds: number): number {
  if (sharpness === Infinity) return 0;
  const decay = sharpness * seconds;
  return decay > 1e-9 ? closed(sharpness, seconds) / decay : 1;
}
