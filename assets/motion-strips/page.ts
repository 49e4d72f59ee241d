import { createSimulation, loadCharacter, naturalMotion, vault, type CharacterAsset } from 'surefoot';
import { loadMotionDatabase, matchMotion } from 'surefoot/matching';
import { traverse } from 'surefoot/traversal';
import * as THREE from 'three';
import { buildCourse } from './build-course.js';
import type { Moment } from './moments.js';
import { FPS, frameOf, pressButtons } from './press-buttons.js';

/** One strip: a moment as it is played with natural motion, with motion matching, with neither, or by its captured take. */
export interface Strip {
  label: string;
  moment: Moment;
  by: 'natural' | 'matched' | 'plain' | 'take';
}

export interface Sheet {
  url: string;
  /** What lends the clips that a course needs. */
  mannequin: string;
  /** Where the takes are. */
  takes: string;
  /** A baked motion database. */
  database: string;
  strips: Strip[];
  frames: number;
  /** Of one frame, in pixels. */
  width: number;
  height: number;
  /** Each frame is its own picture, with the strips side by side. */
  isFilm: boolean;
}

const [DISTANCE, SPAN] = [9, 2.45];
const { degToRad } = THREE.MathUtils;

function createLevel({ stairs, wall, course }: Moment): THREE.Group {
  const level = new THREE.Group();
  const add = (width: number, top: number, from: number, depth: number, color: string): void => {
    const box = new THREE.Mesh(
      new THREE.BoxGeometry(width, 8, depth),
      new THREE.MeshLambertMaterial({ color }),
    );
    box.position.set(0, top - 4, from + depth / 2);
    level.add(Object.assign(box, { receiveShadow: true }));
  };
  if (course) return level;
  if (!stairs) add(120, 0, -60, 120, '#8793a1');
  if (wall) add(1, wall, 6, 0.3, '#b99a7a');
  if (!stairs) return level;
  add(0.8, 0, -2, 4, '#8793a1');
  for (let step = 0; step < 30; step++)
    add(0.8, (step + 1) * stairs[0], 2 + step * stairs[1], stairs[1], '#8793a1');
  return level;
}

/** Returns what draws the strip at a share of its time. Shares must not go back. */
async function stage(
  { moment, by }: Strip,
  character: CharacterAsset,
  renderer: THREE.WebGLRenderer,
  aspect: number,
  database: string,
) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('#b4c3d3');
  const sun = Object.assign(new THREE.DirectionalLight('white', 2.2), { castShadow: true });
  sun.shadow.normalBias = 0.03;
  sun.shadow.camera = new THREE.OrthographicCamera(-2.5, 2.5, 2.5, -2.5, 0.1, 14);
  const level = createLevel(moment);
  scene.add(sun, sun.target, level, new THREE.HemisphereLight('white', '#555a66', 1.4));
  if (!moment.stairs && !moment.course)
    scene.add(new THREE.GridHelper(60, 60, '#66717e', '#66717e').translateY(0.002));
  const sim = await createSimulation({ scene });
  const { course } = moment;
  if (course) buildCourse(sim, course, level);
  else sim.addLevel(level);
  const hero = sim.spawn({ character, position: new THREE.Vector3(...(course?.start ?? [])) });
  if (course) traverse(sim, hero);
  hero.object3d.traverse((node) => (node.castShadow = true));
  if (by === 'natural') naturalMotion(sim, hero);
  if (by === 'matched') matchMotion(sim, hero, await loadMotionDatabase(character, database));
  for (let frame = 0; frame < FPS / 2; frame++) sim.update(1 / FPS);

  const [from, to] = by === 'take' ? [0, moment.take![2] - moment.take![1]] : moment.shown;
  let frame = 0;
  const act = (): void => {
    pressButtons(hero, moment, frame);
    if (frame === frameOf(moment.roll)) hero.animator.play('Roll');
    if (moment.wall === 1 && hero.transform.position.z < 6) vault(sim, hero);
  };
  if (by === 'take') hero.animator.play(moment.take![0], { from: moment.take![1], fade: 0 });
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(SPAN / DISTANCE), aspect, 1, 60);
  const target = sun.target.position;
  return (share: number, isFilm: boolean): void => {
    for (; frame <= (from + share * (to - from)) * FPS; frame++) {
      if (by !== 'take') act();
      sim.update(1 / FPS);
      target.lerp(
        hero.object3d.position.clone().add({ x: 0, y: course ? 1.1 : 0.95, z: 0 }),
        isFilm && frame > 0 ? 0.2 : 1,
      );
    }
    const azimuth = degToRad(moment.azimuth ?? -90);
    camera.position
      .setFromSphericalCoords(DISTANCE * (isFilm || course ? 1.25 : 1), course?.polar ?? 1.45, azimuth)
      .add(target);
    camera.lookAt(target);
    sun.position.setFromSphericalCoords(7, 0.7, azimuth + 0.7).add(target);
    renderer.render(scene, camera);
  };
}

/** Returns the sheet, or each frame of the film, as PNG data URLs. */
export async function draw({
  url,
  mannequin,
  takes,
  database,
  strips,
  frames,
  width,
  height,
  isFilm,
}: Sheet): Promise<string[]> {
  const names = strips.flatMap(({ by, moment }) => (by === 'take' ? moment.take![0] : []));
  const clips = Object.fromEntries(names.map((name) => [name, `${takes}/${name}.glb`]));
  const borrow = strips.some(({ moment }) => moment.course) ? await loadCharacter(mannequin) : undefined;
  const character = await loadCharacter(url, { height: database ? undefined : 1.8, borrow });
  const actor = names.length > 0 ? await loadCharacter(url, { height: 1.8, clips }) : character;
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  const canvas = document.createElement('canvas');
  canvas.width = width * (isFilm ? strips.length : frames);
  canvas.height = height * (isFilm ? 1 : strips.length);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.font = `${isFilm ? 16 : 12}px sans-serif`;
  const shots = [];
  for (const strip of strips)
    shots.push(
      await stage(strip, strip.by === 'take' ? actor : character, renderer, width / height, database),
    );
  const pictures: string[] = [];
  for (let frame = 0; frame < frames; frame++) {
    shots.forEach((shoot, row) => {
      const [x, y] = isFilm ? [row * width, 0] : [frame * width, row * height];
      shoot(frame / (frames - 1), isFilm);
      context.drawImage(renderer.domElement, x, y);
      if (isFilm || frame === 0) context.fillText(strips[row].label, x + 6, y + 18);
    });
    if (isFilm || frame === frames - 1) pictures.push(canvas.toDataURL());
  }
  return pictures;
}
