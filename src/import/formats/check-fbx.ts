import { checkHierarchy, checkUnpackedSize, cutOff, LIMITS } from '../limits.js';
import { decodeText } from '../read/detect-format.js';

const OLDEST_VERSION = 7000;
/** From this version on, the numbers that head a record have 64 bits. */
const WIDE_VERSION = 7500;
const VERSION_AT = 23;
const SCALAR_BYTES: Record<string, number> = { C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
/** three's loader needs a `window` for a camera. It makes a plain node of this type, which is as long. */
const [CAMERA, NO_CAMERA] = ['Camera', 'Marker'];

function checkVersion(version: number): void {
  if (version >= OLDEST_VERSION) return;
  throw new Error(
    `it is FBX version ${version / 1000}, and 7.0 is the oldest that can be read. ` +
      'Export it as FBX 2011 or later: on Mixamo, choose "FBX Binary", not "FBX 6.1".',
  );
}

function checkModels(models: Set<string>, links: string[][]): void {
  const parents = new Map<string, string | undefined>([...models].map((id) => [id, undefined]));
  for (const [child, parent] of links)
    if (models.has(child) && models.has(parent)) parents.set(child, parent);
  checkHierarchy(parents);
}

/** Steps over the records without unpacking them, to see that the sizes that they declare are sound. */
function prepareBinary(bytes: ArrayBuffer): ArrayBuffer {
  const view = new DataView(bytes);
  const within = (end: number): number => {
    if (end > bytes.byteLength) throw cutOff(`it has ${bytes.byteLength} bytes, and a record runs to ${end}`);
    return end;
  };
  const text = (at: number, length: number): string =>
    String.fromCharCode(...new Uint8Array(bytes, at, length));
  const version = view.getUint32(within(VERSION_AT + 4) - 4, true);
  if (view.getUint8(20) !== 0 || view.getUint8(22) !== 0) {
    throw new Error(
      'it is a binary FBX that was saved or sent as text, which garbles it. Copy it again, as binary.',
    );
  }
  checkVersion(version);
  const width = version >= WIDE_VERSION ? 8 : 4;
  const models = new Set<string>();
  const links: string[][] = [];
  let unpacked = 0;

  /** Returns where the property ends, and adds it to `ids` if it may be one. */
  function visitProperty(at: number, record: string, ids: string[]): number {
    const type = text(within(at + 1) - 1, 1);
    if (type === 'L') ids.push(String(view.getBigInt64(within(at + 9) - 8, true)));
    if (type in SCALAR_BYTES) return at + 1 + SCALAR_BYTES[type];
    const length = view.getUint32(within(at + 5) - 4, true);
    if (type !== 'S' && type !== 'R') {
      checkUnpackedSize((unpacked += 8 * length));
      return at + 13 + view.getUint32(within(at + 13) - 4, true);
    }
    within(at + 5 + length);
    if (record === 'C' && length === 2) ids.push(text(at + 5, 2));
    if (record === 'Model' && length === CAMERA.length && text(at + 5, length) === CAMERA) {
      new Uint8Array(bytes).set(new TextEncoder().encode(NO_CAMERA), at + 5);
    }
    return at + 5 + length;
  }

  function visitRecords(at: number, limit: number, depth: number): void {
    while (at < limit) {
      const nameAt = within(at + 3 * width + 1);
      const end = within(view.getUint32(at, true));
      if (end === 0) return;
      if (end < nameAt || depth > LIMITS.depth) throw new Error(`a record at byte ${at} is broken`);
      const name = text(nameAt, view.getUint8(nameAt - 1));
      const ids: string[] = [];
      let next = nameAt + name.length;
      for (let left = view.getUint32(at + width, true); left > 0; left--)
        next = visitProperty(next, name, ids);
      if (name === 'Model' && ids.length > 0) models.add(ids[0]);
      if (name === 'C' && ids[0] === 'OO') links.push(ids.slice(1));
      visitRecords(next, end, depth + 1);
      at = end;
    }
  }

  visitRecords(VERSION_AT + 4, Infinity, 0);
  checkModels(models, links);
  return bytes;
}

/** three's loader reads the nesting from tabs, which editors turn into spaces. */
function prepareText(text: string): ArrayBuffer {
  checkVersion(Number(/FBXVersion:\s*(\d+)/.exec(text)?.[1] ?? OLDEST_VERSION));
  let depth = 0;
  const lines = text.split(/[\r\n]+/).map((raw) => {
    const line = raw.trim();
    if (line === '}') depth--;
    if (depth < 0 || depth > LIMITS.depth) throw new Error('its braces do not match');
    const indented = /^(\w+:|\})/.test(line) ? '\t'.repeat(depth) + line : line;
    if (line.endsWith('{') && !line.startsWith(';')) depth++;
    return line.startsWith('Model:') ? indented.replace(`"${CAMERA}" {`, `"${NO_CAMERA}" {`) : indented;
  });
  if (depth > 0 || !/^\s*Connections:/m.test(text)) throw cutOff('its text stops before its end');
  checkModels(
    new Set(Array.from(text.matchAll(/^\s*Model: (\d+),/gm), ([, id]) => id)),
    Array.from(text.matchAll(/C: "OO", ?(\d+), ?(\d+)/g), (match) => match.slice(1)),
  );
  // The loader takes a text for binary if certain letters fall in certain places near its start.
  return new TextEncoder().encode([';'.repeat(256), ...lines].join('\n')).buffer;
}

/** Checks an FBX, and returns it in a form that three's loader reads anywhere. It may change `bytes`. */
export function prepareFbx(bytes: ArrayBuffer): ArrayBuffer {
  const isBinary = decodeText(bytes.slice(0, 18)) === 'Kaydara FBX Binary';
  return isBinary ? prepareBinary(bytes) : prepareText(decodeText(bytes));
}
