import type { Context } from '../schedule.js';

/** Shows each animator's pose at the same instant as its object's position. */
export function poseViews({ presenter, alpha }: Context, seconds: number): void {
  presenter.present(alpha, seconds);
}

/** With level of detail on, characters are posed only now, when it is known what the cameras see. */
export function poseInDetail({ presenter }: Context): void {
  presenter.presentInDetail();
}
