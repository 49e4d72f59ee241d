import type { Context } from '../schedule.js';

/** Shows each animator's pose at the same instant as its object's position. */
export function poseViews({ shown, alpha }: Context, seconds: number): void {
  for (const view of shown) view.present(alpha, seconds);
}
