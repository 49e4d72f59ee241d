import type { CharacterAsset } from 'surefoot';
import { byId, create } from '../dom.js';
import { findFullHands, hold } from './hands.js';
import { reword } from './reword.js';
import type { Choice, Shelf } from './shelf.js';

/** Lists the characters, and the files of clips, as they are in `choice`. */
export function showChoice(shelf: Shelf, choice: Choice, choose: (choice: Choice) => void): void {
  const { models } = shelf;
  const select = byId<HTMLSelectElement>('character');
  select.replaceChildren(...models.map(({ name }) => new Option(name, name)));
  select.value = choice.model.name;
  select.onchange = () => choose(shelf.choiceOf(models[select.selectedIndex]));

  const files = shelf.opened.filter((file) => file.clipCount > 0 && file !== choice.model);
  const boxes = files.map((file) =>
    create('input', { type: 'checkbox', checked: choice.clips.includes(file) }),
  );
  const list = byId('clip-files');
  list.hidden = files.length === 0;
  list.lastElementChild!.replaceChildren(
    ...files.map(({ name }, at) => create('label', {}, boxes[at], name)),
  );
  list.onchange = () => choose({ model: choice.model, clips: files.filter((_, at) => boxes[at].checked) });
}

/** Leaves one thing in each hand, and offers the others. */
export function showHands(character: CharacterAsset, onChange: () => void): void {
  const lists = findFullHands(character).map((hand) => {
    const items = hand.items.map(({ name }, index) => new Option(name, String(index)));
    const select = create('select', {}, ...items, new Option('Nothing', 'none'), new Option('All', 'all'));
    hold(hand, select.value);
    select.onchange = () => {
      hold(hand, select.value);
      onChange();
    };
    return create('label', {}, hand.label, select);
  });
  byId('hands').replaceChildren(...lists);
}

export function showWarnings(warnings: readonly string[]): void {
  byId('warnings').replaceChildren(...warnings.map((text) => create('li', {}, reword(text))));
}

/** Calls `open` with the files that are picked, or dropped anywhere on the page. */
export function watchFiles(open: (files: File[]) => void): void {
  const chooser = byId<HTMLInputElement>('files');
  const { classList } = document.body;
  byId('open').onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.length) open([...chooser.files]);
    chooser.value = '';
  };
  addEventListener('dragover', (event) => {
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    classList.remove('dropping');
    if (event.dataTransfer?.files.length) open([...event.dataTransfer.files]);
  });
}
