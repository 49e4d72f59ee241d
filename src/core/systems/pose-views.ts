import type { Context } from '../context.js';

/** Tells the views which instant the frame shows, and how much simulated time has passed since the last. */
export function beginFrame({ presenter, components, clock, alpha }: Context, seconds: number): void {
  components.sync();
  presenter.beginFrame(alpha, clock.present(alpha), seconds);
}

/** Shows each animator's pose at the same instant as its object's position. */
export function poseViews({ presenter }: Context): void {
  presenter.present();
}

/** With level of detail on, characters are posed only now, when it is known what the cameras see. */
export function poseInDetail({ presenter }: Context): void {
  presenter.presentInDetail();
}
