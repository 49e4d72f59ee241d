// Plain data, written exactly, as its difference from data that the other side already has.
import { isSameSaved, type Saved, type SavedFields } from '../../index.js';
import type { Reader, Writer } from './bytes.js';

/** The byte before each value. From `STEP` on, a value is told by how it differs from the base. */
const [NULL, FALSE, TRUE, WHOLE, FIXED, SINGLE, DOUBLE, TEXT, LIST, FIELDS, STEP, STEPS, ITEMS, MEMBERS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
];
/** From here up, the tag itself says which one member has changed. Most changes are a path of these to one number. */
const ONE_MEMBER = 32;
/** Numbers that are whole multiples of 2 to the minus this take a few bytes, as do their differences. */
const FINEST = 12;
const LARGEST_FIXED = 2 ** 32;
const DEEPEST = 64;

const isList = (value: Saved | undefined): value is readonly Saved[] => Array.isArray(value);
const isFields = (value: Saved | undefined): value is SavedFields =>
  typeof value === 'object' && value !== null && !isList(value);
const isFixed = (value: Saved | undefined, bits = FINEST): value is number =>
  typeof value === 'number' &&
  Math.abs(value) < LARGEST_FIXED &&
  Number.isInteger(value * 2 ** bits) &&
  !Object.is(value, -0);

class PatchWriter {
  /** Each word is spelled out once. */
  private readonly words = new Map<string, number>();

  constructor(private readonly out: Writer) {}

  value(value: Saved, base?: Saved): void {
    const { out } = this;
    if (typeof value === 'number') this.number(value, base);
    else if (typeof value === 'boolean') out.byte(value ? TRUE : FALSE);
    else if (value === null) out.byte(NULL);
    else if (typeof value === 'string') this.word(value, out.byte(TEXT));
    else if (isList(value)) this.list(value, base);
    else if (isFields(base)) this.members(value, base);
    else {
      out.byte(FIELDS).count(Object.keys(value).length);
      for (const name in value) this.word(name, out).value(value[name]);
    }
  }

  private number(value: number, base: Saved | undefined): void {
    const { out } = this;
    if (isFixed(value, 0)) out.byte(WHOLE).whole(value);
    else if (isFixed(value) && isFixed(base)) out.byte(STEP).whole((value - base) * 2 ** FINEST);
    else if (isFixed(value)) out.byte(FIXED).whole(value * 2 ** FINEST);
    else if (Object.is(Math.fround(value), value)) out.byte(SINGLE).single(value);
    else out.byte(DOUBLE).double(value);
  }

  private word(word: string, out: Writer): this {
    const known = this.words.get(word);
    if (known !== undefined) out.count(known + 1);
    else out.count(0).text(word);
    this.words.set(word, known ?? this.words.size);
    return this;
  }

  private list(items: readonly Saved[], base: Saved | undefined): void {
    const { out } = this;
    if (!isList(base) || base.length !== items.length) {
      out.byte(LIST).count(items.length);
      return items.forEach((item, index) => this.value(item, isList(base) ? base[index] : undefined));
    }
    const changed = [...items.keys()].filter((index) => !isSameSaved(items[index], base[index]));
    if (3 * changed.length >= items.length && [...items, ...base].every((item) => isFixed(item))) {
      const steps = items.map((item, index) => (item as number) - (base[index] as number));
      let bits = 0;
      while (!steps.every((step) => Number.isInteger(step * 2 ** bits))) bits++;
      out.byte(STEPS).byte(bits);
      return steps.forEach((step) => out.whole(step * 2 ** bits));
    }
    out.byte(ITEMS).count(changed.length);
    for (const index of changed) {
      out.count(index);
      this.value(items[index], base[index]);
    }
  }

  /** A member of the base goes by its place among the sorted names: odd codes change it, and even ones remove it. */
  private members(fields: SavedFields, base: SavedFields): void {
    const { out } = this;
    const names = Object.keys(base).sort();
    const has = (name: string): boolean => Object.hasOwn(fields, name);
    const changed = names.filter((name) => !has(name) || !isSameSaved(fields[name], base[name]));
    const added = Object.keys(fields).filter((name) => !Object.hasOwn(base, name));
    const only =
      changed.length === 1 && added.length === 0 && has(changed[0]) ? names.indexOf(changed[0]) : Infinity;
    if (ONE_MEMBER + only < 256) {
      out.byte(ONE_MEMBER + only);
      return this.value(fields[changed[0]], base[changed[0]]);
    }
    out.byte(MEMBERS).count(changed.length + added.length);
    for (const name of changed) {
      out.count(2 * names.indexOf(name) + (has(name) ? 1 : 2));
      if (has(name)) this.value(fields[name], base[name]);
    }
    for (const name of added) this.word(name, out.count(0)).value(fields[name]);
  }
}

class PatchReader {
  private readonly words: string[] = [];

  constructor(private readonly input: Reader) {}

  value(base: Saved | undefined, depth: number): Saved {
    const { input } = this;
    const tag = input.byte();
    if (depth > DEEPEST) throw new RangeError('The data is nested too deeply.');
    if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
    if (tag === WHOLE) return input.whole();
    if (tag === FIXED) return input.whole() / 2 ** FINEST;
    if (tag === SINGLE) return input.single();
    if (tag === DOUBLE) return input.double();
    if (tag === TEXT) return this.word();
    if (tag === LIST)
      return Array.from({ length: input.length() }, (_, index) =>
        this.value(isList(base) ? base[index] : undefined, depth + 1),
      );
    if (tag === FIELDS)
      return Object.fromEntries(input.list(() => [this.word(), this.value(undefined, depth + 1)]));
    if (tag === STEP && typeof base === 'number') return base + input.whole() / 2 ** FINEST;
    if (tag === STEPS && isList(base) && base.every((item) => isFixed(item))) {
      const bits = input.byte();
      return base.map((item) => item + input.whole() / 2 ** bits);
    }
    if (tag === ITEMS && isList(base)) return this.items(base, depth);
    if (tag === MEMBERS && isFields(base)) return this.members(base, depth);
    const name =
      tag >= ONE_MEMBER && isFields(base)
        ? Object.keys(base)
            .sort()
            .at(tag - ONE_MEMBER)
        : undefined;
    if (name !== undefined)
      return { ...(base as SavedFields), [name]: this.value((base as SavedFields)[name], depth + 1) };
    throw new RangeError(`No value starts with ${tag} here.`);
  }

  private word(): string {
    const code = this.input.count(this.words.length);
    if (code === 0) this.words.push(this.input.text());
    return this.words.at(code - 1)!;
  }

  private items(base: readonly Saved[], depth: number): Saved {
    const items = [...base];
    for (let left = this.input.length(); left > 0; left--) {
      const index = this.input.count(base.length - 1);
      items[index] = this.value(base[index], depth + 1);
    }
    return items;
  }

  private members(base: SavedFields, depth: number): Saved {
    const names = Object.keys(base).sort();
    const members = new Map(Object.entries(base));
    for (let left = this.input.length(); left > 0; left--) {
      const code = this.input.count(2 * names.length);
      const name = code === 0 ? this.word() : names[(code - 1) >> 1];
      if (code > 0 && code % 2 === 0) members.delete(name);
      else members.set(name, this.value(code === 0 ? undefined : base[name], depth + 1));
    }
    return Object.fromEntries(members);
  }
}

export function writePatch(out: Writer, value: Saved, base: Saved | undefined): void {
  new PatchWriter(out).value(value, base);
}

/** What has not changed is shared with `base`, which is left as it is. */
export function readPatch(input: Reader, base: Saved | undefined): Saved {
  return new PatchReader(input).value(base, 0);
}
