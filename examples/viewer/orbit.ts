import { Box3, Vector3, type Fog } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Character } from 'surefoot';
import type { GameStage } from 'surefoot/stage';

/** In metres: the height of the character that the stage suits as it comes. */
const USUAL_HEIGHT = 1.8;
/** Of following up and down, which is eased so that a jump still looks like one. */
const RISE_SHARPNESS = 5;

/** A camera that is dragged round a character, and goes where it goes. */
export class Orbit {
  readonly controls: OrbitControls;
  private readonly shift = new Vector3();
  private height = USUAL_HEIGHT;

  constructor(private readonly stage: GameStage) {
    this.controls = new OrbitControls(stage.camera, stage.canvas);
    this.controls.maxPolarAngle = Math.PI / 2;
    // From the front, where the camera starts.
    stage.sun!.position.set(-1, 3, 2).add(stage.sun!.target.position);
  }

  /** Fits the camera, the fog, the tiles and the shadows to a character. */
  frame({ character, transform: { position: feet } }: Character): void {
    const { stage, controls } = this;
    const { height, scene } = character;
    // An animal is longer than it is tall.
    const size = Math.max(height, 0.7 * new Box3().setFromObject(scene).getSize(this.shift).z);
    this.height = height;
    // By powers of ten, so that a tile stays a round size.
    const scale = 10 ** Math.round(Math.log10(height / USUAL_HEIGHT));
    stage.floor!.scale.setScalar(scale);
    Object.assign(stage.scene.fog as Fog, { near: 30 * scale, far: 150 * scale });
    Object.assign(stage.camera, { near: height / 20, far: 400 * scale }).updateProjectionMatrix();
    stage.shadowRange = 3 * size;
    controls.maxDistance = 15 * size;
    controls.target.set(0, 0.4 * height, 0).add(feet);
    stage.camera.position.set(-1.65, 0.9, 1.3).multiplyScalar(size).add(feet);
    controls.update();
  }

  follow(feet: Vector3, seconds: number): void {
    const { controls, shift } = this;
    if (!controls.enabled) return;
    shift.subVectors(feet, controls.target);
    shift.y = (shift.y + 0.4 * this.height) * (1 - Math.exp(-RISE_SHARPNESS * seconds));
    this.stage.camera.position.add(shift);
    controls.target.add(shift);
    controls.update();
  }
}
