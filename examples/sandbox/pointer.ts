import { Plane, Raycaster, Vector2, Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { lead, type Lead, type Limb, type RaycastHit } from 'surefoot';
import type { Dummy, Sandbox } from './sandbox.js';
import { Tether } from './tether.js';

/** A press that moves fewer pixels than this is a click. */
const CLICK = 6;
/** The held limb heads for the pointer at this many m/s for each metre that it lags, up to a limit. */
const PULL = 12;
const FASTEST_PULL = 8;
/** In newtons: enough to lift a character by one hand. */
const MOST_FORCE = 2000;
/** In metres: how far from its dummy a hand can be led in one go. */
const LONGEST_LEAD = 3;

/** A click throws a ball. A drag leads a dummy by the hand, pulls any other limb, or else turns the camera. */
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

  let hand: Lead | undefined;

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
    hand?.release();
    press = sandbox.held = hand = undefined;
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
  const level = new Plane();
  /** The hand stays at about the height of the waist, so the pointer leads it over the floor. */
  function leadBy(dummy: Dummy, { name }: Limb, start: Vector3): void {
    const { position } = dummy.transform;
    hand ??= lead(sim, dummy, start, { arm: name.startsWith('left') ? 'left' : 'right' });
    level.set(dummy.controller.up, -(position.y + 0.55 * dummy.character.height));
    if (!ray.intersectPlane(level, pull)) return;
    hand.point.copy(pull.sub(position).clampLength(0, LONGEST_LEAD).add(position));
  }
  sim.addSystem('beforePhysics', (dt) => {
    if (!sandbox.held || !press?.hit?.limb) return;
    if (sandbox.held.ragdoll.state === 'standing' && /Hand|LowerArm/.test(press.hit.limb.name))
      return leadBy(sandbox.held, press.hit.limb, press.hit.point);
    hand?.release();
    hand = undefined;
    sandbox.held.ragdoll.fall();
    drag(press.hit.limb, press.hit.distance, dt);
  });

  const tether = new Tether();
  const [pointer, limbCentre] = [new Vector3(), new Vector3()];
  scene.add(tether);
  sim.addSystem('frame', () => {
    const hit = sandbox.held && press?.hit;
    tether.visible = !!hit;
    if (hit) {
      // A standing dummy's bodies follow its animation, so only the bone shows where a led hand is.
      if (hand) sandbox.held!.object3d.getObjectByName(hit.limb!.joint)!.getWorldPosition(limbCentre);
      else limbCentre.copy(hit.limb!.body!.worldCom());
      tether.stretch(hand?.point ?? ray.at(hit.distance, pointer), limbCentre);
    }
  });
}
