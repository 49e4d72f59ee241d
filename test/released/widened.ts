/** Released declarations that read differently now, and why no program breaks. */
export const WIDENED: Record<string, string> = {};
