import { printable } from '../../common/printable.js';
import type { Take } from './take.js';

/** What programs call a clip, or the parts of its name, when its author did not. */
const MEANINGLESS =
  /^(mixamo\.?com|take|anim(ation)?(stack)?|(armature|rig|key)?action|armature|(base)? ?layer|unreal take|default( take)?|scene|clip|motion|root|untitled|unnamed|)[\s._-]*\d*([\s._-]+\d+)*$/i;

export const isMeaningless = (name: string): boolean => {
  const parts = name.split('|');
  // The part before the first bar is the object's name.
  return parts.slice(parts.length > 1 ? 1 : 0).every((part) => MEANINGLESS.test(part.trim()));
};

/** `hero@Fast Run.FBX` gives `Fast Run`. */
const stemOf = (file: string): string => file.replace(/(\.anim)?\.\w{2,5}$/, '').replace(/^.*@(?=.)/, '');

/** Names a file's takes, with no name that is `taken`, and adds theirs to that. */
export function nameTakes(takes: readonly Take[], file: string | undefined, taken: Set<string>): void {
  // In Unity's `Name@Clip.fbx` the file names the clip, so nobody mends the take's own name.
  const isNamedByFile = /@\p{L}/u.test(file ?? '');
  for (const take of takes) {
    const lacksName =
      isMeaningless(take.name) || (takes.length === 1 && (isNamedByFile || taken.has(take.name)));
    const wanted = printable(file && lacksName ? stemOf(file) : take.name) || 'Clip';
    take.name = wanted;
    for (let count = 2; taken.has(take.name); count++) take.name = `${wanted} ${count}`;
    taken.add(take.name);
  }
}
