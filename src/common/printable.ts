/** Names come from files, and a control character in one could steer a terminal or hide the text round it. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '?');

/** Cleans an error and its causes in place. A console prints the stack, which has its own copy of the message. */
export function printableError(error: unknown): unknown {
  const seen = new Set<Error>();
  for (let link = error; link instanceof Error && !seen.has(link); link = link.cause) {
    seen.add(link);
    const { message, stack } = link;
    const clean = printable(message);
    if (clean !== message)
      Object.assign(link, { message: clean, stack: stack?.replace(message, () => clean) });
  }
  return error;
}
