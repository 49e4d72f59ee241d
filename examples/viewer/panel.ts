import { MathUtils } from 'three';
import type { CharacterAsset, Clip } from 'surefoot';
import type { Deck, Half } from './deck.js';

// Names come from the user's files, so they are only ever set as text.

export const element = <Type extends HTMLElement = HTMLElement>(id: string): Type =>
  document.getElementById(id) as Type;

function setText(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function describeClip({ duration, motion }: Clip): string {
  const turn = Math.round(MathUtils.radToDeg(motion.total.yaw));
  const parts = [
    `${duration.toFixed(2)} s`,
    motion.speed > 0 && `${motion.speed.toFixed(2)} m/s`,
    turn !== 0 && `${turn}°`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function clipRow(clip: Clip, index: number, hasHalves: boolean, deck: Deck): Node {
  const row = element<HTMLTemplateElement>('clip').content.firstElementChild!.cloneNode(true) as HTMLElement;
  const [weight, ...halves] = row.querySelectorAll('input');
  row.querySelector('b')!.textContent = clip.name;
  row.querySelector('small')!.textContent = describeClip(clip);
  row.querySelector('button')!.onclick = () => deck.play(index);
  weight.ariaLabel = `Weight of ${clip.name}`;
  for (const half of halves) half.disabled = !hasHalves;
  row.oninput = () => {
    const on = halves.filter(({ checked }) => checked);
    deck.blend(
      index,
      on.length > 0 ? weight.valueAsNumber : 0,
      on.length === 1 ? (on[0].value as Half) : undefined,
    );
  };
  return row;
}

export function showCharacter(character: CharacterAsset, deck: Deck): void {
  const { name, height, guesses, humanoid, clips, warnings } = character;
  setText('name', name);
  setText(
    'facts',
    `${height.toFixed(2)} m tall · faces ${guesses.facing} in its file · ${humanoid ? 'humanoid' : 'not humanoid'} · ${clips.size} clips`,
  );
  element('warnings').replaceChildren(
    ...warnings.map((textContent) => Object.assign(document.createElement('li'), { textContent })),
  );
  element('clips').replaceChildren(
    ...[...clips].map((clip, index) => clipRow(clip, index, !!humanoid, deck)),
  );
}

export function showPlayback({ current, index, speed, paused }: Deck, isWalking: boolean): void {
  element<HTMLFieldSetElement>('playback').disabled = isWalking;
  element('walk').ariaPressed = String(isWalking);
  setText('pause', paused ? 'Play' : 'Pause');
  setText(
    'hint',
    isWalking
      ? 'WASD moves · Shift runs · Space jumps'
      : 'Space pauses · ↑ ↓ speed · ← → seek · Enter next clip · drag to look',
  );
  element('clips')
    .querySelectorAll('button')
    .forEach((button, at) => (button.ariaPressed = String(at === index && !!current)));
  if (!current) return setText('status', '');
  const { clip, time } = current;
  const source =
    { none: 'stays in place', given: 'moves at a set speed' }[clip.motion.source as string] ??
    `moves by its ${clip.motion.source}`;
  setText('status', `${time.toFixed(2)} of ${clip.duration.toFixed(2)} s at ${speed}× · ${source}`);
  element<HTMLInputElement>('time').valueAsNumber = time / (clip.duration || 1);
}
