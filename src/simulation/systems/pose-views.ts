import type { Context } from '../schedule.js';

/** Shows each animator's pose at the same instant as its object's position. */
export function poseViews({ presenter }: Context): void {
  presenter.present();
}

/** With level of detail on, characters are posed only now, when it is known what the cameras see. */
export function poseInDetail({ presenter }: Context): void {
  presenter.presentInDetail();
}
