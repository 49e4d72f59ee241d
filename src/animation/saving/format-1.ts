// Upgrades animator state of format 1, in which nodes, states, parameters and windows went by their indices.
import type { Saved, SavedFields } from '../../common/saved.js';
import type { ClipSet } from '../clip/clip-set.js';
import type { GraphDefinition } from '../graph/definition.js';
import { BUILT_IN_PARAMETERS, isNumeric, ParameterTable } from '../graph/parameters.js';
import { findOutline, type OldNode, type Outline } from './format-1-outline.js';
import {
  ANIMATOR_FORMAT,
  type SavedAnimator,
  type SavedParameters,
  type SavedWindow,
} from './saved-animator.js';

type Fields = Record<string, Saved>;

/** Each table gives the name of today for a name of format 1. Other fields have kept theirs. */
const PLAYBACK = { direction: 'pingPongSign', isFresh: 'atPassStart', hasJumped: 'seeked', role: 'motion' };
const ACTION = { envelope: 'fadeOut', opacity: 'fadedWeight', lastOpacity: 'previousFadedWeight' };
const LAYER = { index: 'layer', queue: 'queued', inertia: 'inertializeSeconds' };
const NODE = { share: 'weight', lastShare: 'previousWeight', isAwake: 'running' };
const BLEND = { weighted: 'withWeight', active: 'visited', phase: 'syncPhase' };
const MACHINE = {
  guard: 'interruptAbove',
  transitionLeft: 'transitionSecondsLeft',
  progress: 'laps',
  lastProgress: 'previousLaps',
};
const INERTIA = {
  offset: 'poseOffset',
  velocity: 'poseVelocity',
  duration: 'seconds',
  dt: 'tickSeconds',
  elapsed: 'time',
  lastElapsed: 'previousTime',
};

function rename(fields: unknown, names: Record<string, string>): Fields {
  return Object.fromEntries(
    Object.entries(fields as Fields).map(([old, value]) => [names[old] ?? old, value]),
  );
}

function upgradeFade(fade: Saved, keyOf: (item: Saved) => Saved = (item) => item): Fields {
  const { entries, remaining } = fade as { entries: Fields[]; remaining: number };
  const items = entries.map(({ item, weight, lastWeight }) => ({
    key: keyOf(item),
    weight,
    previousWeight: lastWeight,
  }));
  return { items, secondsLeft: remaining };
}

/** A window that was added since may have moved the indices, but one that is open holds the playback's time. */
function upgradePlayback(saved: unknown, clips: ClipSet, name: string): Fields {
  const { openWindows, time } = saved as { openWindows: number[]; time: number };
  const windows = clips.has(name) ? clips.get(name).windows : [];
  const margin = 1e-6;
  const around = windows.filter(({ start, end }) => start - margin <= time && time <= end + margin);
  const open: SavedWindow[] = [];
  for (const index of openWindows) {
    const free = around.filter((window) => !open.includes(window));
    const window = free.find((candidate) => windows.indexOf(candidate) >= index) ?? windows.at(index);
    if (window && !open.includes(window)) open.push(window);
  }
  return { ...rename(saved, PLAYBACK), openWindows: open };
}

function upgradeData(own: OldNode['own'], outline: Outline, clips: ClipSet): Fields {
  if (outline.clip) return upgradePlayback(own, clips, outline.clip.name);
  const { states, children, ...rest } = own;
  if (children) {
    const nodes = children.map((child, index) => upgradeNode(child, outline.children[index]!, clips));
    return { ...rename(rest, BLEND), nodes };
  }
  const names = outline.stateNames!;
  return {
    ...rename(rest, MACHINE),
    fade: upgradeFade((rest as Fields).fade, (index) => names[index as number]),
    entered: states!.flatMap((state, index) => {
      const child = outline.children[index];
      return state && child ? [[names[index], upgradeNode(state, child, clips)]] : [];
    }),
  };
}

function upgradeNode({ own, ...node }: OldNode, outline: Outline, clips: ClipSet): Fields {
  const name = outline.clip?.name ?? outline.name ?? null;
  return { ...rename(node, NODE), type: outline.type, name, data: upgradeData(own, outline, clips) };
}

/** Format 1 had only the first of today's built-in parameters, and a graph's own came straight after them. */
const BUILT_IN_COUNT = 10;

function upgradeParameters(saved: Saved, table: ParameterTable): SavedParameters {
  const { values, targets } = saved as Record<string, number[]>;
  const parameters: SavedParameters = { builtIn: {}, declared: {}, dampedTo: {} };
  for (const parameter of table.all.slice(0, values.length)) {
    const { name, slot } = parameter;
    const value = isNumeric(parameter) ? values[slot] : values[slot] !== 0;
    parameters[slot < BUILT_IN_COUNT ? 'builtIn' : 'declared'][name] = value;
  }
  table.damped.slice(0, targets.length).forEach(({ name }, at) => (parameters.dampedTo[name] = targets[at]));
  return parameters;
}

/** `definition` is that of the graph at the save or, failing that, of today's, which may have gained clips. */
export function upgradeFormat1(
  saved: SavedFields,
  clips: ClipSet,
  definition: GraphDefinition | undefined,
): SavedAnimator {
  const table = new ParameterTable(
    Object.fromEntries(Object.entries(BUILT_IN_PARAMETERS).slice(0, BUILT_IN_COUNT)),
  );
  for (const [name, parameter] of Object.entries(definition?.parameters ?? {}))
    table.declare(name, parameter);
  const { tick, root, layers, inertia } = saved.mixer as Fields;
  const oldRoot = root as OldNode | null;
  const outline = oldRoot && findOutline(oldRoot, saved.graph as number, definition, clips, table);
  const upgradeAction = (action: Fields): Fields => {
    const { mask } = action.options as Fields;
    const masks = definition?.masks ?? {};
    return {
      ...rename(action, ACTION),
      maskDefinition: typeof mask === 'string' && Object.hasOwn(masks, mask) ? (masks[mask] as Saved) : null,
      playback: upgradePlayback(action.playback, clips, (action.clip as Fields).name as string),
    };
  };
  return {
    format: ANIMATOR_FORMAT,
    rig: saved.rig,
    paused: saved.paused,
    timeScale: saved.timeScale,
    parameters: upgradeParameters(saved.parameters, table),
    nodeWeights: saved.weights,
    playing: {
      output: { ...rename(tick, { drive: 'weight' }), graphWeight: 1, graphRootWeight: 1 },
      graph: outline && upgradeNode(oldRoot, outline, clips),
      actionLayers: (layers as Fields[]).map((layer) => ({
        ...rename(layer, LAYER),
        fade: upgradeFade(layer.fade),
      })),
      inertialization: inertia && {
        pose: rename((inertia as Fields).pose, INERTIA),
        travelOffset: (inertia as Fields).travelGap,
      },
    },
    actions: (saved.actions as Fields[]).map(upgradeAction),
    actionsStarted: saved.nextSerial,
    events: saved.events,
  } as unknown as SavedAnimator;
}
