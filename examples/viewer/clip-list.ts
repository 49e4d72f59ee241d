import { MathUtils } from 'three';
import type { CharacterAsset, Clip } from 'surefoot';
import { byId, setText } from '../shared/dom.js';
import type { Deck, Half } from './deck.js';

function describeClip({ duration, motion }: Clip): string {
  const turn = Math.round(MathUtils.radToDeg(motion.total.yaw));
  const parts = [
    `${duration.toFixed(2)} s`,
    motion.speed > 0 && `${motion.speed.toFixed(2)} m/s`,
    turn !== 0 && `${turn}°`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** A row for each clip, to play it or to blend it in, and a box that searches them. */
export class ClipList {
  private readonly search = byId<HTMLInputElement>('search');
  private rows: HTMLElement[] = [];
  private marked: HTMLElement | undefined;

  constructor() {
    this.search.oninput = () => this.filter();
    this.search.onkeydown = ({ code }) => {
      if (code === 'Enter')
        this.rows
          .find(({ hidden }) => !hidden)
          ?.querySelector('button')!
          .click();
      if (code === 'Enter' || code === 'Escape') this.search.blur();
    };
  }

  isBorrowed({ guesses }: CharacterAsset, { name }: Clip): boolean {
    return !!guesses.clips[name].borrowed;
  }

  show(character: CharacterAsset, deck: Deck): void {
    this.rows = [...character.clips].map((clip, index) => this.createRow(character, clip, index, deck));
    byId('clips').replaceChildren(...this.rows);
    this.search.value = '';
    this.filter();
  }

  /** Marks the row of the clip that plays, if one does. */
  mark(index: number | undefined): void {
    const row = this.rows[index ?? -1] as HTMLElement | undefined;
    if (row === this.marked) return;
    if (this.marked) this.marked.querySelector('button')!.ariaPressed = 'false';
    if (row) row.querySelector('button')!.ariaPressed = 'true';
    this.marked = row;
  }

  /** Plays the next clip that the search has found, and scrolls to it. */
  playNext(deck: Deck): void {
    const found = this.rows.filter(({ hidden }) => !hidden);
    const next = found.find((row) => this.rows.indexOf(row) > deck.index) ?? found.at(0);
    next?.scrollIntoView({ block: 'nearest' });
    if (next) deck.play(this.rows.indexOf(next));
  }

  private filter(): void {
    const { rows, search } = this;
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => row.dataset.words!.includes(word));
    let note = 'Pick a clip. Slide others in over it, on the whole body or on half of it.';
    if (rows.length === 0) note = 'It has no clips. Drop files of clips on the page.';
    else if (rows.every(({ hidden }) => hidden)) note = `No clip matches “${search.value}”.`;
    setText('found', note);
  }

  private createRow(character: CharacterAsset, clip: Clip, index: number, deck: Deck): HTMLElement {
    const row = byId<HTMLTemplateElement>('clip').content.firstElementChild!.cloneNode(true) as HTMLElement;
    const [weight, ...halves] = row.querySelectorAll('input');
    const origin = this.isBorrowed(character, clip) ? 'borrowed' : '';
    row.dataset.words = `${clip.name} ${origin}`.toLowerCase();
    row.querySelector('b')!.textContent = clip.name;
    row.querySelector('i')!.textContent = origin;
    row.querySelector('span')!.textContent = describeClip(clip);
    Object.assign(row.querySelector('button')!, { ariaPressed: 'false', onclick: () => deck.play(index) });
    weight.ariaLabel = `Weight of ${clip.name}`;
    for (const half of halves) half.disabled = !character.humanoid;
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
}
