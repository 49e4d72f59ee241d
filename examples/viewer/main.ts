import { Timer, type Material, type Mesh, type Texture } from 'three';
import { createSimulation, type Character, type CharacterAsset } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson, type ThirdPerson } from 'surefoot/player';
import { Deck } from './deck.js';
import { load, select, type Selection } from './open-files.js';
import { element, showCharacter, showPlayback } from './panel.js';
import { RootPath } from './root-path.js';
import { Stage } from './stage.js';
import { hasMesh, StickFigure } from './stick-figure.js';

/** In seconds, for one press of an arrow. */
const SEEK_STEP = 1 / 15;
/** In metres. A clip that loops this far is brought back before the floor ends. */
const FARTHEST = 900;

const stage = new Stage(document.querySelector('canvas')!);
const sim = await createSimulation({ scene: stage.scene });
sim.addLevel(stage.floor);
const mannequin = await loadMannequin();

let selection: Selection = { clips: [], files: [] };
let loading: AbortController | undefined;
let player: ThirdPerson | undefined;
let shown: { hero: Character; deck: Deck; path: RootPath; sticks?: StickFigure };

function free({ scene }: CharacterAsset): void {
  scene.traverse((node) => {
    const { geometry, material = [] } = node as Partial<Mesh>;
    geometry?.dispose();
    for (const one of [material].flat()) {
      for (const value of [one, ...(Object.values(one) as (Texture | Material | null)[])]) value?.dispose?.();
    }
  });
}

function show(character: CharacterAsset, firstClip: number): void {
  if (shown) {
    setWalking(false);
    sim.world.remove(shown.hero);
    shown.path.dispose();
    shown.sticks?.dispose();
    free(shown.hero.character);
  }
  const hero = sim.spawn({ character });
  const sticks = hasMesh(character.scene) ? undefined : new StickFigure(hero);
  shown = { hero, deck: new Deck(hero.animator), path: new RootPath(character.height / 120), sticks };
  stage.scene.add(shown.path.dots);
  stage.frame(character.height);
  shown.deck.play(firstClip, 0);
  showCharacter(character, shown.deck);
  Object.assign(window, { sim, hero });
}

function setWalking(isWalking: boolean): void {
  if (isWalking === !!player) return;
  const { hero, deck } = shown;
  player?.dispose();
  stage.orbit.enabled = !isWalking;
  player = isWalking ? thirdPerson(sim, hero, { camera: stage.camera, element: stage.canvas }) : undefined;
  if (isWalking) return deck.stop();
  stage.frame(hero.character.height);
  deck.play(deck.index);
  showCharacter(hero.character, deck);
}

async function open(dropped: File[]): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const progress = Object.assign(element<HTMLProgressElement>('progress'), { hidden: false, value: 0 });
  const borrow = element<HTMLInputElement>('borrow');
  element('error').textContent = '';
  try {
    const next = await select(dropped, selection, signal);
    // The panel lists the warnings.
    const options = {
      signal,
      onProgress: (share: number) => (progress.value = share),
      onWarning: () => undefined,
    };
    let character = await load(next, { ...options, borrow: borrow.checked ? mannequin : undefined });
    if (character.clips.size === 0 && character.humanoid && dropped.length > 0) {
      character = await load(next, { ...options, borrow: mannequin });
      borrow.checked = true;
    }
    selection = next;
    const isNew = (clip: string): boolean =>
      dropped.some(({ name }) => name === character.guesses.clips[clip].file);
    show(character, Math.max(0, character.clips.names.findIndex(isNew)));
  } catch (error) {
    if (!signal.aborted) element('error').textContent = (error as Error).message;
  }
  if (!signal.aborted) progress.hidden = true;
}

const KEYS: Record<string, (deck: Deck) => void> = {
  Space: (deck) => (deck.paused = !deck.paused),
  Enter: (deck) => deck.play(deck.index + 1),
  ArrowUp: (deck) => deck.changeSpeed(1),
  ArrowDown: (deck) => deck.changeSpeed(-1),
  ArrowRight: (deck) => deck.skip(SEEK_STEP),
  ArrowLeft: (deck) => deck.skip(-SEEK_STEP),
};
addEventListener('keydown', (event) => {
  // A control that was reached with Tab keeps its own keys.
  if (player || !KEYS[event.code] || (event.target as Element).closest('button, input')) return;
  event.preventDefault();
  KEYS[event.code](shown.deck);
});
// One that was clicked gives them back.
addEventListener(
  'click',
  ({ detail }) => detail > 0 && setTimeout(() => (document.activeElement as HTMLElement | null)?.blur()),
);

addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.className = 'dropping';
});
addEventListener('dragleave', () => (document.body.className = ''));
addEventListener('drop', (event) => {
  event.preventDefault();
  document.body.className = '';
  if (event.dataTransfer?.files.length) void open([...event.dataTransfer.files]);
});

const picker = element<HTMLInputElement>('files');
picker.onchange = () => {
  void open([...picker.files!]);
  picker.value = '';
};
element('open').onclick = () => picker.click();
element('borrow').onchange = () => void open([]);
element('walk').onclick = () => setWalking(!player);
element('pause').onclick = () => KEYS.Space(shown.deck);
element('time').oninput = ({ target }) =>
  shown.deck.seek((target as HTMLInputElement).valueAsNumber * (shown.deck.current?.clip.duration ?? 0));

show(mannequin, mannequin.clips.names.indexOf('Walk'));
sim.addSystem('control', () => {
  const { transform, controller } = shown.hero;
  if (transform.position.length() > FARTHEST) controller.teleport({ x: 0, y: 0, z: 0 });
  shown.path.record(transform.position, sim.tick);
});

const timer = new Timer();
requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  sim.update(timer.update().getDelta());
  const { hero, deck, path, sticks } = shown;
  path.draw(hero.transform, deck.current);
  sticks?.update();
  showPlayback(deck, !!player);
  stage.draw(hero.object3d.position);
});
