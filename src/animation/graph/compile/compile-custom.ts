import { describe } from '../../../common/checks.js';
import { toSaved, type SavedFields } from '../../../common/saved.js';
import type { NodeKind } from '../node-kind.js';
import type { ClipNode } from '../nodes/clip-node.js';
import { CustomNode } from '../nodes/custom-node.js';
import type { Blueprint, NodeSpec } from '../nodes/graph-node.js';
import type { Place } from './place.js';
import type { Scope } from './scope.js';

/** A Map, a vector or a function would come back from a snapshot as something else. */
function checkPlain(value: unknown, path: string): void {
  if (Object(value) !== value) return;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype)
    throw new TypeError(
      `its ${path} is no plain data. Give numbers, strings, flags, lists and plain objects.`,
    );
  for (const [name, member] of Object.entries(value as object)) checkPlain(member, `${path}.${name}`);
}

export function compileCustom(
  options: { type: string },
  kind: NodeKind,
  spec: NodeSpec,
  place: Place,
  scope: Scope,
): Blueprint {
  if (kind.compile) return kind.compile(options, spec, scope.clips.rig);
  const clips = place.at('clips').each(kind.clips(options), (name, here) => {
    if (typeof name !== 'string') throw new TypeError(`it is ${describe(name)}. Give a clip's name.`);
    return scope.compile(name, here, scope) as Blueprint<ClipNode>;
  });
  const state = place.at('state').object(kind.state?.(options) ?? {});
  checkPlain(state, 'state');
  const initialState = toSaved(state) as SavedFields;
  const custom = { ...spec, type: options.type, kind, options, initialState, parameters: scope.parameters };
  return () =>
    new CustomNode(
      custom,
      clips.map((make) => make()),
    );
}
