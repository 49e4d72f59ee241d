import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { PerspectiveCamera, Scene, Vector3 } from 'three';
import type { Action, Character, Entity, Simulation } from 'surefoot';
import type { BuiltInAction, ThirdPerson } from 'surefoot/player';
import type { GameStage } from 'surefoot/stage';

/** The game's own components, beside surefoot's. */
export interface Thing extends Entity {
  fighter?: {
    team: 'hero' | 'guards';
    health: number;
    /** The roll, blow or flinch that it last began. */
    action?: Action;
    /** The blow that waits for its turn in a combo. */
    queued?: Action;
    /** Above 0 while it is down and for a moment after, in seconds. Nobody strikes it meanwhile. */
    sparedFor?: number;
  };
  guard?: {
    post: Vector3;
    chasing: boolean;
    nextPlan: number;
    nextBlow: number;
    secondsOut: number;
  };
  crate?: RigidBody;
}

export type Fighter = Thing & Character & Required<Pick<Thing, 'fighter'>>;

export const BINDINGS = {
  attack: ['KeyF', 'MouseLeft', 'GamepadX', 'Touch:Attack'],
  roll: ['KeyQ', 'GamepadB', 'Touch:Roll'],
  lockOn: ['KeyE', 'MouseRight', 'GamepadRB', 'GamepadRightStick', 'Touch:Lock'],
  wave: ['KeyG', 'GamepadY', 'Touch:Wave'],
  dash: ['KeyZ', 'GamepadRT', 'Touch:Dash'],
  use: ['KeyX', 'GamepadRight', 'Touch:Use'],
  view: ['KeyV', 'GamepadBack'],
  again: ['KeyR', 'GamepadStart'],
};

/** What the features share. */
export interface Game {
  stage: GameStage<Thing>;
  sim: Simulation<Thing>;
  scene: Scene;
  camera: PerspectiveCamera;
  player: ThirdPerson<BuiltInAction | keyof typeof BINDINGS>;
  /** The character picker replaces it, so read it afresh each time. */
  hero: Fighter;
  /** What the hero is locked on to. */
  target?: Thing;
  /** What each feature does to begin a new game. */
  onRestart: (() => void)[];
  score: { gems: number; allGems: number; seconds: number; won: boolean };
  /** Throws out a handful of sparks. */
  burst: (position: Vector3, color: number, count?: number) => void;
}
