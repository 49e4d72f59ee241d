// What the manual's snippets may use without making it: the things of the reader's own game.
import * as Rapier from '@dimforge/rapier3d-compat';
import type { Animator, Character, CharacterAsset, ClipSet, Simulation } from 'surefoot';
import * as Three from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';

declare global {
  export import THREE = Three;
  export import RAPIER = Rapier;
  const sim: Simulation;
  const character: CharacterAsset;
  const hero: Character, enemy: Character, guard: Character, bird: Character, fox: Character;
  const animator: Animator, clips: ClipSet;
  const scene: Three.Scene,
    camera: Three.PerspectiveCamera,
    renderer: Three.WebGLRenderer,
    timer: Three.Timer;
  const level: Three.Object3D, sword: Three.Object3D, door: Three.Object3D, doorHandle: Three.Object3D;
  const target: Three.Vector3, nod: Three.Quaternion;
  const element: HTMLElement;
  const socket: WebSocket;
  const gltf: GLTF;
  const physics: Rapier.World;
}
