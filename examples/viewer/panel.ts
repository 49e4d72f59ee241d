import type { CharacterAsset } from 'surefoot';
import { byId, setText } from '../shared/dom.js';
import type { Messages } from '../shared/picker/picker.js';
import type { Deck } from './deck.js';

export const messages: Messages = {
  progress(value) {
    Object.assign(byId('progress'), { hidden: false, value });
    setText('error', '');
  },
  done(_, error) {
    byId('progress').hidden = true;
    setText('error', error);
  },
};

export function showFacts({ name, height, guesses, humanoid, clips }: CharacterAsset): void {
  const facts = [
    `${height.toFixed(2)} m tall`,
    `faces ${guesses.facing} in its file`,
    humanoid ? 'humanoid' : 'not humanoid',
    clips.size === 1 ? '1 clip' : `${clips.size} clips`,
  ];
  setText('name', name);
  setText('facts', facts.join(' · '));
}

/** Says that a character has nothing to walk with, and what can be done. */
export function offerGaits({ name, humanoid }: CharacterAsset): void {
  const remedy = humanoid
    ? ''
    : ' It is no humanoid, so it cannot borrow one. Drop a walk that was made for it.';
  setText('offer-text', `${name} has no walk or run that travels, so it would glide.${remedy}`);
  byId('offer-borrow').hidden = !humanoid;
  byId('offer').hidden = false;
}

export function showTransport(
  { current, speed, paused }: Deck,
  isBorrowed: boolean,
  isWalking: boolean,
): void {
  byId<HTMLFieldSetElement>('playback').disabled = isWalking;
  byId<HTMLButtonElement>('pause').disabled = byId<HTMLInputElement>('time').disabled = !current;
  byId('walk').ariaPressed = String(isWalking);
  setText('pause', paused ? 'Play' : 'Pause');
  setText(
    'hint',
    isWalking
      ? 'WASD moves · Shift runs · Space jumps'
      : 'Space pauses · ↑ ↓ speed · ← → seek · Enter next clip · drag to look',
  );
  if (!current) return setText('playing', '');
  const { clip, time } = current;
  const source =
    { none: 'stays in place', given: 'moves at a set speed' }[clip.motion.source as string] ??
    `moves by its ${clip.motion.source}`;
  const name = isBorrowed ? `${clip.name} (borrowed)` : clip.name;
  setText(
    'playing',
    `${name} · ${time.toFixed(2)} of ${clip.duration.toFixed(2)} s at ${speed}× · ${source}`,
  );
  byId<HTMLInputElement>('time').valueAsNumber = time / (clip.duration || 1);
}
