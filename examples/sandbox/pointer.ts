import { Raycaster, Vector2, Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Limb, RaycastHit } from 'surefoot';
import type { Dummy, Sandbox } from './sandbox.js';
import { Tether } from './tether.js';

/** A press that moves fewer pixels than this is a click. */
const CLICK = 6;
/** The held limb heads for the pointer at this many m/s for each metre that it lags, up to a limit. */
const PULL = 12;
const FASTEST_PULL = 8;
/** In newtons: enough to lift a character by one hand. */
const MOST_FORCE = 2000;

/** A click throws a ball. A drag pulls the limb that it began on, or else turns the camera. */
export function addPointer(
  sandbox: Sandbox,
  canvas: HTMLElement,
  orbit: OrbitControls,
  throwBall: (target: Vector3) => void,
): void {
  const { sim, scene, camera } = sandbox;
  const raycaster = new Raycaster();
  const { ray } = raycaster;
  const aimAt = ({ clientX, clientY }: PointerEvent): void => {
    camera.updateMatrixWorld();
    raycaster.setFromCamera(
      new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
      camera,
    );
  };
  let press: { x: number; y: number; hit: RaycastHit | undefined; isDrag: boolean } | undefined;

  const onPress = (event: PointerEvent): void => {
    if (event.button !== 0 || event.target !== canvas) return;
    aimAt(event);
    press = {
      x: event.clientX,
      y: event.clientY,
      hit: sim.raycast(ray.origin, ray.direction),
      isDrag: false,
    };
    orbit.enabled = !press.hit?.limb;
  };
  // Captured, so that it can switch the orbit off before that hears of the press.
  addEventListener('pointerdown', onPress, { capture: true });
  addEventListener('pointermove', (event) => {
    if (!press) return;
    aimAt(event);
    press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > CLICK;
    if (press.isDrag && press.hit?.limb?.body?.isValid()) sandbox.held = press.hit.entity as Dummy;
  });
  const release = (event: PointerEvent): void => {
    if (press && !press.isDrag && event.type === 'pointerup')
      throwBall(press.hit?.point ?? ray.at(15, new Vector3()));
    press = sandbox.held = undefined;
    orbit.enabled = true;
  };
  addEventListener('pointerup', release);
  addEventListener('pointercancel', release);

  const pull = new Vector3();
  function drag({ body, mass }: Limb, distance: number, dt: number): void {
    ray.at(distance, pull).sub(body!.worldCom()).multiplyScalar(PULL).clampLength(0, FASTEST_PULL);
    // More than its own mass, since the limb has the rest of the body to haul.
    body!.applyImpulse(
      pull
        .sub(body!.linvel())
        .multiplyScalar(1.5 * mass + 3)
        .clampLength(0, MOST_FORCE * dt),
      true,
    );
  }
  sim.addSystem('beforePhysics', (dt) => {
    if (!sandbox.held || !press?.hit?.limb) return;
    sandbox.held.ragdoll.fall();
    drag(press.hit.limb, press.hit.distance, dt);
  });

  const tether = new Tether();
  const [pointer, limbCentre] = [new Vector3(), new Vector3()];
  scene.add(tether);
  sim.addSystem('frame', () => {
    const hit = sandbox.held && press?.hit;
    tether.visible = !!hit;
    if (hit) tether.stretch(ray.at(hit.distance, pointer), limbCentre.copy(hit.limb!.body!.worldCom()));
  });
}
