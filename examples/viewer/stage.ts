import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const SKY = '#a9bacd';
const FLOOR_SIZE = 2000;

/** Squares in two shades, against which a sliding foot shows. */
function checks(pairs: number): THREE.Texture {
  const pixels = Uint8Array.from([255, 215, 215, 255].flatMap((shade) => [shade, shade, shade, 255]));
  const texture = new THREE.DataTexture(pixels, 2, 2);
  texture.repeat.setScalar(pairs);
  return Object.assign(texture, {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });
}

/** The lit floor that a character is shown on, and a camera that can be dragged round it. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(40);
  /** To stand on. It is not drawn, since triangles this large lose their depth. */
  readonly floor = new THREE.Mesh(new THREE.BoxGeometry(FLOOR_SIZE, 1, FLOOR_SIZE)).translateY(-0.5);
  readonly orbit: OrbitControls;
  private readonly renderer: THREE.WebGLRenderer;
  private readonly sun = new THREE.DirectionalLight('white', 2.2);
  private readonly ground = new THREE.Mesh(
    new THREE.PlaneGeometry(60, 60, 30, 30).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: '#8f9bab', map: checks(30) }),
  );
  private readonly shift = new THREE.Vector3();
  private size = 1.8;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = this.sun.castShadow = this.ground.receiveShadow = true;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.scene.background = new THREE.Color(SKY);
    this.sun.shadow.mapSize.setScalar(1024);
    this.scene.add(
      this.ground,
      this.sun,
      this.sun.target,
      new THREE.HemisphereLight('white', '#555a66', 1.5),
    );
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.maxPolarAngle = Math.PI / 2;
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  /** Frames a character of this height, standing at the origin. */
  frame(size: number): void {
    this.size = size;
    this.scene.fog = new THREE.Fog(SKY, 5 * size, 15 * size);
    this.sun.shadow.normalBias = 0.02 * size;
    Object.assign(this.sun.shadow.camera, {
      left: -size,
      right: size,
      top: 1.5 * size,
      bottom: -size,
      far: 10 * size,
    }).updateProjectionMatrix();
    Object.assign(this.camera, { fov: 40, near: size / 20, far: 100 * size }).updateProjectionMatrix();
    this.orbit.target.set(0, size / 2, 0);
    this.camera.position.set(-2 * size, size, 1.6 * size);
    this.orbit.update();
  }

  /** Draws a frame, with the camera and the light following `subject`. */
  draw(subject: THREE.Vector3): void {
    if (this.orbit.enabled) {
      this.shift.subVectors(subject, this.orbit.target).setY(0);
      this.camera.position.add(this.shift);
      this.orbit.target.add(this.shift);
      this.orbit.update();
    }
    this.ground.position.set(2 * Math.round(subject.x / 2), 0, 2 * Math.round(subject.z / 2));
    this.sun.target.position.copy(subject);
    this.sun.position.set(-1, 3, 2).multiplyScalar(this.size).add(subject);
    this.renderer.render(this.scene, this.camera);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
  }
}
