// The measures of natural motion. They read the drawn bones, and never the library's own idea of a contact.
import { fileURLToPath } from 'node:url';
import { loadCharacter, type CharacterAsset } from 'surefoot';
import { Vector3, type Vector3Like } from 'three';

const MANNEQUIN = fileURLToPath(new URL('../../assets/mannequin.glb', import.meta.url));
const SECONDS = 12;
/** A start is over after this many seconds. Pops are judged against the stride that follows, not against the start. */
const SETTLED = 2;
/** An ankle or a toe this near its height in the idle bears weight, in metres. */
const BEARING = 0.02;

const toward = (degrees: number) =>
  new Vector3(Math.sin((degrees * Math.PI) / 180), 0, Math.cos((degrees * Math.PI) / 180));
const STILL = new Vector3();

/** A stick that holds a random direction and push for a random time, and is sometimes let go. */
export function randomStick(seed: number) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const holds: { until: number; stick: Vector3 }[] = [];
  for (let until = 0; until < 2 * SECONDS;) {
    until += 0.15 + 1.1 * random();
    holds.push({
      until,
      stick: toward(360 * random()).multiplyScalar(random() < 0.2 ? 0 : Math.min(0.4 + random(), 1)),
    });
  }
  return (time: number) => holds.find(({ until }) => time < until)!.stick;
}

/** The stick at each time, for a character that starts facing +Z. */
export const MANOEUVRES: Record<string, (time: number) => Vector3> = {
  'straight on': () => toward(0),
  'start and stop': (time) => (time % 3 < 1.8 ? toward(0) : STILL),
  'start behind': (time) => (time % 3 < 1.8 ? toward(180 * (Math.floor(time / 3) + 1)) : STILL),
  corners: (time) => toward(90 * Math.floor(time / 1.5)),
  reversals: (time) => toward(180 * Math.floor(time / 2)),
  circle: (time) => toward(120 * time),
  'random stick': randomStick(1),
};

export interface Runner {
  name: string;
  walk: string;
  load(): Promise<CharacterAsset>;
}

function once<T>(make: () => Promise<T>) {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

/** The characters that the bounds are promised for. `corpusPath` finds a file of the corpus, if there is one. */
export function runners(corpusPath?: (file: string) => string): Runner[] {
  const mannequin = { name: 'the mannequin', walk: 'Walk', load: once(() => loadCharacter(MANNEQUIN)) };
  if (!corpusPath) return [mannequin];
  const quaternius = once(async () => {
    const roles = {
      jump: undefined,
      fall: undefined,
      land: undefined,
      crouchIdle: undefined,
      crouchGaits: [],
    };
    return loadCharacter(corpusPath('quaternius-ual/AnimationLibrary_Godot_Standard.gltf'), { roles });
  });
  const knight = once(() => loadCharacter(corpusPath('kaykit-knight.glb'), { height: 1.8 }));
  return [
    mannequin,
    { name: "Quaternius's character", walk: 'Walk_Loop', load: quaternius },
    { name: 'the knight', walk: 'Walking_A', load: knight },
  ];
}

/** Its walk's speed, and 1.4, 3 and 5 m/s as far as its fastest gait goes. */
export function speedsOf(character: CharacterAsset, walk: string) {
  const speedOf = (name: string) => character.clips.get(name).motion.speed;
  const fastest = Math.max(...character.roles.gaits.map(speedOf));
  const others = [1.4, 3, 5].filter(
    (speed) => speed < fastest + 0.01 && Math.abs(speed - speedOf(walk)) > 0.01,
  );
  return [speedOf(walk), ...others];
}

export interface Trial {
  stick: (time: number) => Vector3;
  speed: number;
  fps?: number;
  seconds?: number;
  /** Takes a point into the frame of the ground, in which that is level at y = 0. */
  toGround?: (point: Vector3) => Vector3;
  /** A direction to face all the while. */
  face?: Vector3Like;
}

/** Plays a manoeuvre on a hero that is standing. Skate is in cm a metre, turn in degrees a second, and the rest in SI units. */
export function measure(
  sim,
  hero,
  { stick, speed, fps = 60, seconds = SECONDS, toGround = (point) => point, face }: Trial,
) {
  const { humanoid, rig, clips, roles } = hero.character;
  const bones = (names: string[]) =>
    names.flatMap((name) => (humanoid[name] ? hero.object3d.getObjectByName(humanoid[name]) : []));
  const feet = bones(['leftFoot', 'leftToes', 'rightFoot', 'rightToes']);
  const [hips, leftLeg, rightLeg] = bones(['hips', 'leftUpperLeg', 'rightUpperLeg']);
  const heights = feet.map(({ name }) =>
    roles.idle
      ? clips.get(roles.idle).readPose(0, (pose) => pose.getPosition(name, new Vector3()).y)
      : rig.restPosition(rig.joint(name)).y,
  );
  const at = (object) => toGround(object.getWorldPosition(new Vector3()));
  const read = () => ({
    feet: feet.map(at),
    hips: at(hips),
    across: at(leftLeg).sub(at(rightLeg)).setY(0),
    capsule: at(hero.object3d),
  });
  const apart = (a: Vector3, b: Vector3) => Math.hypot(a.x - b.x, a.z - b.z);

  for (let frame = 0; frame < fps; frame++) sim.update(1 / fps);
  hero.control.face = face;
  const start = sim.tick;
  const stop = sim.addSystem('control', () =>
    hero.control.move
      .copy(stick((sim.tick - start) * sim.dt))
      .multiplyScalar(speed / hero.controller.settings.groundMaxSpeed),
  );
  const frames = [read()];
  const result = {
    skate: 0,
    down: 0,
    turn: 0,
    push: 0,
    footSpeed: 0,
    steadyFootSpeed: 0,
    lag: 0,
    travelled: 0,
  };
  const span = Math.round(fps / 10);
  for (let frame = 1; frame <= seconds * fps; frame++) {
    sim.update(1 / fps);
    const [last, now] = [frames[frame - 1], (frames[frame] = read())];
    const bears = (joint: number) =>
      [last, now].every(({ feet }) => Math.abs(feet[joint].y - heights[joint]) < BEARING);
    const slides = now.feet.flatMap((point, joint) => (bears(joint) ? apart(point, last.feet[joint]) : []));
    if (slides.length > 0) result.skate += Math.min(...slides);
    if (slides.length > 0) result.down += 1 / (seconds * fps);
    result.travelled += apart(now.capsule, last.capsule);
    result.turn = Math.max(result.turn, ((now.across.angleTo(last.across) * 180) / Math.PI) * fps);
    const footSpeed = Math.max(...now.feet.map((point, joint) => point.distanceTo(last.feet[joint]) * fps));
    result.footSpeed = Math.max(result.footSpeed, footSpeed);
    if (frame > SETTLED * fps) result.steadyFootSpeed = Math.max(result.steadyFootSpeed, footSpeed);
    result.lag = Math.max(result.lag, apart(now.hips, now.capsule));
    if (frame >= 2 * span) {
      const bend = now.hips
        .clone()
        .addScaledVector(frames[frame - span].hips, -2)
        .add(frames[frame - 2 * span].hips);
      result.push = Math.max(result.push, apart(bend, STILL) * (fps / span) ** 2);
    }
  }
  stop();
  return { ...result, skate: (100 * result.skate) / result.travelled };
}
