import { Quaternion, Vector3 } from 'three';

/** One frame's work, which the camera hands to a rig. */
export class Shot {
  /** Where the character is drawn, and how far that has moved since the last frame. */
  readonly feet = new Vector3();
  readonly moved = new Vector3();
  /** The camera's up. */
  readonly up = new Vector3(0, 1, 0);
  /** How the camera is turned, in world space. */
  readonly rotation = new Quaternion();
  /** Where the rig puts the camera, in world space. */
  readonly position = new Vector3();
  /** The room to keep from walls, in metres. */
  radius = 0;
  seconds = 0;
  /** Whether the rig starts afresh, with no smoothing. */
  cuts = true;
}

/** Decides where the camera is in one mode. */
export interface Rig {
  /** How far behind the character it is, in metres. */
  readonly distance: number;
  /** How solid the character should be, from 0 to 1. */
  readonly opacity: number;
  /** Writes `shot.position`. */
  place(shot: Shot): void;
}
