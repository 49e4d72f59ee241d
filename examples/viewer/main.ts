import type { Character, CharacterAsset } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { thirdPerson, type ThirdPerson } from 'surefoot/player';
import { createStage } from 'surefoot/stage';
import { byId } from '../shared/dom.js';
import { graphFor, hasGait } from '../shared/gaits.js';
import { openPage } from '../shared/page.js';
import { Picker } from '../shared/picker/picker.js';
import { hasMesh } from '../shared/picker/survey.js';
import { showAvatar } from './avatar.js';
import { ClipList } from './clip-list.js';
import { Deck } from './deck.js';
import { Orbit } from './orbit.js';
import { messages, offerGaits, showFacts, showTransport } from './panel.js';
import { RootPath } from './root-path.js';
import { StickFigure } from './stick-figure.js';

/** In seconds, for one press of an arrow. */
const SEEK_STEP = 1 / 15;

const mannequin = await loadMannequin();
const stage = await createStage({ canvas: document.querySelector('canvas')!, floor: true });
const { sim, scene, camera, canvas } = stage;
const orbit = new Orbit(stage);
const list = new ClipList();

let player: ThirdPerson | undefined;
let shown: { hero: Character; deck: Deck; path: RootPath; sticks?: StickFigure };

/** The clip of a file that was just opened, or else a walk. */
function firstClip({ clips, guesses, roles }: CharacterAsset, newFiles: string[]): number {
  const { names } = clips;
  const fresh = names.filter((name) => newFiles.includes(guesses.clips[name].file));
  const choices = fresh.length > 0 ? fresh : names;
  const liked = ['Walk', roles.idle, ...roles.gaits].find((name) => name && choices.includes(name));
  return Math.max(0, names.indexOf(liked ?? choices[0]));
}

function show(character: CharacterAsset, newFiles: string[]): void {
  const hero = sim.spawn({ character, graph: graphFor(character) });
  if (shown) {
    setWalking(false);
    sim.world.remove(shown.hero);
    shown.path.dispose();
    shown.sticks?.dispose();
  }
  const sticks = hasMesh(character.scene) ? undefined : new StickFigure(hero);
  shown = { hero, deck: new Deck(hero), path: new RootPath(character.height / 120), sticks };
  scene.add(shown.path.dots);
  orbit.frame(hero);
  shown.deck.play(firstClip(character, newFiles), 0);
  showFacts(character);
  showAvatar(hero, camera);
  list.show(character, shown.deck);
  Object.assign(window, { hero });
}

function setWalking(isWalking: boolean): void {
  byId('offer').hidden = true;
  if (isWalking === !!player) return;
  const { hero, deck } = shown;
  player?.dispose();
  orbit.controls.enabled = !isWalking;
  player = isWalking ? thirdPerson(sim, hero, { camera, element: canvas }) : undefined;
  if (isWalking) return deck.stop();
  orbit.frame(hero);
  deck.play(deck.index);
  list.show(hero.character, deck);
}

const KEYS: Record<string, (deck: Deck) => void> = {
  Space: (deck) => (deck.paused = !deck.paused),
  Enter: (deck) => list.playNext(deck),
  ArrowUp: (deck) => deck.changeSpeed(1),
  ArrowDown: (deck) => deck.changeSpeed(-1),
  ArrowRight: (deck) => deck.skip(SEEK_STEP),
  ArrowLeft: (deck) => deck.skip(-SEEK_STEP),
};
addEventListener('keydown', (event) => {
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  const isForControl = (event.target as Element).closest('a, button, input, select');
  if (player || !KEYS[event.code] || isShortcut || isForControl) return;
  event.preventDefault();
  KEYS[event.code](shown.deck);
});

const picker = new Picker({ mannequin, messages, use: show });
byId('walk').onclick = () => {
  const { character } = shown.hero;
  if (player || hasGait(character)) setWalking(!player);
  else offerGaits(character);
};
byId('offer-walk').onclick = () => setWalking(true);
byId('offer-borrow').onclick = () => picker.borrow().then(() => setWalking(hasGait(shown.hero.character)));
byId('pause').onclick = () => KEYS.Space(shown.deck);
byId('time').oninput = ({ target }) =>
  shown.deck.seek((target as HTMLInputElement).valueAsNumber * (shown.deck.current?.clip.duration ?? 0));

show(mannequin, []);
sim.addSystem('afterPhysics', () => {
  shown.deck.keepInView();
  shown.path.record(shown.hero.transform.position, sim.tick);
});
sim.addSystem('frame', (seconds) => {
  const { hero, deck, path, sticks } = shown;
  const { current } = deck;
  orbit.follow(hero.object3d.position, seconds);
  path.draw(hero.transform, current);
  sticks?.update();
  list.mark(current && deck.index);
  showTransport(deck, !!current && list.isBorrowed(hero.character, current.clip), !!player);
});
openPage({ sim, stage });
