/** The share of a gap that a sharpness closes in a time. */
export const closedShare = (sharpness: number, seconds: number): number =>
  seconds > 0 ? 1 - Math.exp(-sharpness * seconds) : 0;
