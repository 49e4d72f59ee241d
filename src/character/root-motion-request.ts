import { Vector3, type Vector3Like } from 'three';

/** The motion that an animation asks for on this tick. The controller consumes it, so fill it in every tick. */
export class RootMotionRequest {
  /** Metres, in the character's frame at the start of the tick: +Z is forward and +Y is its up. */
  readonly translation = new Vector3();
  /** Radians about the character's up. */
  yaw = 0;
  /** The share of ground velocity that comes from `translation` and not from input, from 0 to 1. */
  weight = 0;
  /** The share by which gravity yields, from 0 to 1. Above 0, `translation.y` applies as it is. */
  heightWeight = 0;
  /** Scales the turn toward `move` or `face`, from 0 to 1. */
  steering = 1;
  /** Follows the motion at once, whatever `settings.rootMotion` and `settings.rootMotionSharpness` say. */
  exact = false;

  /** Asks for what an animator gives: `controller.rootMotion.copy(animator.rootMotion)`. */
  copy(
    motion: Readonly<{
      translation: Vector3Like;
      yaw: number;
      weight: number;
      heightWeight: number;
      steering: number;
    }>,
  ): this {
    this.translation.copy(motion.translation);
    this.yaw = motion.yaw;
    this.weight = motion.weight;
    this.heightWeight = motion.heightWeight;
    this.steering = motion.steering;
    return this;
  }

  /** Asks for exactly this motion, at full weight. */
  set(translation: Vector3Like, yaw = 0): this {
    this.translation.copy(translation);
    this.yaw = yaw;
    this.weight = 1;
    return this;
  }

  /** Asks for nothing, so that input moves the character. */
  reset(): this {
    this.translation.set(0, 0, 0);
    this.yaw = this.weight = this.heightWeight = 0;
    this.steering = 1;
    this.exact = false;
    return this;
  }
}
