/**
 * Words that are stored as their place in this list, which keeps one character's state small. Any other word is
 * spelled out. The list is part of the format: add to its end only with a new version, and never reorder it.
 */
export const COMMON_WORDS: readonly string[] = [];
