import type { CharacterAsset } from 'surefoot';
import { byId } from '../dom.js';
import { MANNEQUIN } from './built-in.js';
import { showChoice, showHands, showWarnings, watchFiles } from './controls.js';
import { messageOf } from './reword.js';
import { Shelf, type Choice } from './shelf.js';

/** Where a page shows how a load goes. */
export interface Messages {
  progress(share: number): void;
  /** `shown` names the character on show, and its files of clips. `error` is empty if all went well. */
  done(shown: string, error: string): void;
}

export interface PickerOptions {
  /** What the page starts with, and what lends its clips. */
  mannequin: CharacterAsset;
  messages: Messages;
  /** Every character gets this height, in metres. Default: its own. */
  height?: number;
  /** Whether a humanoid always borrows the clips that it lacks. Otherwise a box says so. */
  alwaysBorrows?: boolean;
  /** Says why the page cannot use a character, if it cannot. */
  refuse?(character: CharacterAsset): string | undefined;
  /** Puts a character on the page, in place of the last. `newFiles` names the files that were just opened. */
  use(character: CharacterAsset, newFiles: string[]): void;
}

/** What the user asked for: what to show, if anything, and what has gone wrong so far. */
type Request = (signal: AbortSignal) => Promise<{ choice?: Choice; errors: string[] }>;

const describe = ({ model, clips }: Choice): string =>
  clips.length === 0
    ? model.name
    : `${model.name}, with the clips of ${clips.map(({ name }) => name).join(', ')}`;

/** Works the controls in `picker.html`, which choose a character and its clips. */
export class Picker {
  private readonly shelf = new Shelf();
  private readonly borrowBox = byId<HTMLInputElement>('borrow');
  private choice: Choice = { model: MANNEQUIN, clips: [] };
  private character: CharacterAsset;
  private loading: AbortController | undefined;

  constructor(private readonly options: PickerOptions) {
    this.character = options.mannequin;
    this.borrowBox.checked = this.borrowBox.parentElement!.hidden = !!options.alwaysBorrows;
    this.borrowBox.onchange = () => void this.choose(this.choice);
    watchFiles((files) => {
      const shown = { ...this.choice, warnings: this.character.warnings };
      const names = files.map(({ name }) => name);
      void this.run((signal) => this.shelf.add(files, shown, signal), names);
    });
    this.refresh();
  }

  /** Loads the character again, with the mannequin's clips. */
  borrow(): Promise<void> {
    this.borrowBox.checked = true;
    return this.choose(this.choice);
  }

  private choose(choice: Choice): Promise<void> {
    return this.run(() => Promise.resolve({ choice, errors: [] }), []);
  }

  private async run(request: Request, newFiles: string[]): Promise<void> {
    const { messages } = this.options;
    this.loading?.abort();
    const { signal } = (this.loading = new AbortController());
    const errors: string[] = [];
    byId('picker').ariaBusy = 'true';
    messages.progress(0);
    try {
      const { choice, errors: unread } = await request(signal);
      errors.push(...unread);
      if (choice) await this.show(choice, newFiles, errors, signal);
    } catch (error) {
      errors.push(messageOf(error));
    }
    if (signal.aborted) return;
    this.refresh();
    byId('picker').ariaBusy = 'false';
    messages.done(describe(this.choice), errors.join('\n'));
  }

  /** A file of clips that does not fit is left out, so that the character and the others still show. */
  private async show(
    choice: Choice,
    newFiles: string[],
    errors: string[],
    signal: AbortSignal,
  ): Promise<void> {
    let character: CharacterAsset;
    try {
      character = await this.load(choice, signal);
      // With no clips at all, there would be nothing to see.
      if (character.clips.size === 0 && character.humanoid && newFiles.length > 0) {
        this.borrowBox.checked = true;
        character = await this.load(choice, signal);
      }
    } catch (error) {
      const clips = choice.clips.filter(({ name }) => !messageOf(error).startsWith(name));
      if (clips.length === choice.clips.length) throw error;
      errors.push(messageOf(error));
      return this.show({ model: choice.model, clips }, newFiles, errors, signal);
    }
    signal.throwIfAborted();
    const refusal = this.options.refuse?.(character);
    if (refusal) throw new Error(refusal);

    this.handOver(character, newFiles);
    if (this.character !== this.options.mannequin) this.character.dispose();
    this.character = character;
    this.shelf.remember((this.choice = choice));
  }

  /** If the page cannot make use of a character, it gets the last one back. */
  private handOver(character: CharacterAsset, newFiles: string[]): void {
    try {
      showHands(character, () => this.options.use(character, []));
      this.options.use(character, newFiles);
    } catch (error) {
      if (character !== this.character) this.handOver(this.character, []);
      throw error;
    }
  }

  private load({ model, clips }: Choice, signal: AbortSignal): Promise<CharacterAsset> {
    const { mannequin, height, messages } = this.options;
    if (model === MANNEQUIN && clips.length === 0) return Promise.resolve(mannequin);
    return model.load({
      clips: clips.map(({ file }) => file),
      files: this.shelf.sideFiles,
      borrow: this.borrowBox.checked && model.isHumanoid ? mannequin : undefined,
      height,
      signal,
      onProgress: (share) => signal.aborted || messages.progress(share),
      onWarning: () => undefined, // They are listed on the page.
    });
  }

  private refresh(): void {
    const { model } = this.choice;
    showChoice(this.shelf, this.choice, (choice) => void this.choose(choice));
    showWarnings(this.character.warnings);
    this.borrowBox.disabled = model === MANNEQUIN || !model.isHumanoid;
  }
}
