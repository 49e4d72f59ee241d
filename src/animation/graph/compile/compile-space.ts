import { checkNumber, describe } from '../../../common/checks.js';
import { checkOptionNames } from '../../../common/unknown-name.js';
import type {
  Blend1dDefinition,
  Blend2dDefinition,
  LocomotionDefinition,
  NodeDefinition,
} from '../definition.js';
import type { Blueprint } from '../nodes/graph-node.js';
import { BUILT_IN_SLOT } from '../parameters.js';
import type { BlendSpace } from '../spaces/blend-space.js';
import { GaitSpace, type Gait } from '../spaces/gait-space.js';
import { LineSpace } from '../spaces/line-space.js';
import { PlaneSpace } from '../spaces/plane-space.js';
import type { Place } from './place.js';
import { numericSlot, type Scope } from './scope.js';

export interface CompiledSpace {
  space: BlendSpace;
  children: Blueprint[];
}

function compilePoints<Position>(
  points: readonly { at: Position; node: NodeDefinition }[],
  check: (at: Position) => void,
  place: Place,
  scope: Scope,
): Blueprint[] {
  return place.at('points').each(points, (point, here, index) => {
    checkOptionNames('A point', here.object(point), ['at', 'node']);
    check(point.at);
    const earlier = points.findIndex(({ at }) => String(at) === String(point.at));
    if (earlier < index) throw new Error(`it is at the same position as point ${earlier}. Move one of them.`);
    return scope.compile(point.node, here.at('node'), scope);
  });
}

function checkPair(what: string, pair: unknown): void {
  if (Array.isArray(pair) && pair.length === 2) return;
  throw new TypeError(`${what} is ${describe(pair)}. Give a list of two.`);
}

export function compileLine(
  { parameter, points }: Blend1dDefinition<string>,
  place: Place,
  scope: Scope,
): CompiledSpace {
  const slot = place.at('parameter').read(() => numericSlot(scope, parameter));
  const children = compilePoints(points, (at) => checkNumber('at', at), place, scope);
  const positions = points.map(({ at }) => at);
  return { children, space: new LineSpace(slot, positions) };
}

export function compilePlane(
  { parameters, points }: Blend2dDefinition<string>,
  place: Place,
  scope: Scope,
): CompiledSpace {
  checkPair('parameters', parameters);
  const [x, y] = place.at('parameters').each(parameters, (name) => numericSlot(scope, name));
  const checkPosition = (at: readonly number[]): void => {
    checkPair('at', at);
    at.forEach((value) => checkNumber('at', value));
  };
  const children = compilePoints(points, checkPosition, place, scope);
  const positions = points.map(({ at }) => [at[0], at[1]] as const);
  return { children, space: new PlaneSpace([x, y], positions) };
}

function measureGait(gait: LocomotionDefinition<string>['gaits'][number], point: number, scope: Scope): Gait {
  const { type, clip: name, speed = 1 } = typeof gait === 'string' ? { type: 'clip', clip: gait } : gait;
  if (type !== 'clip' || typeof speed !== 'number') {
    throw new TypeError('a gait is placed by its velocity, so it must be a clip with a fixed speed.');
  }
  const clip = scope.clips.get(name);
  if (clip.motion.speed * speed === 0) {
    throw new Error(`"${clip.name}" does not travel. Make it the idle, or give it a rootMotion.velocity.`);
  }
  const { x, z } = clip.motion.velocity;
  return {
    point,
    speed: clip.motion.speed * Math.abs(speed),
    direction: Math.atan2(x * speed, z * speed),
    stepLength: clip.duration / clip.steps.count / Math.abs(speed),
  };
}

/** Whether a node shows how the character itself moves, with every gait played forward. */
export function suitsGaitPlayer(
  { gaits, speed = 'speed', direction = 'direction' }: LocomotionDefinition<string>,
  scope: Scope,
): boolean {
  return (
    !scope.additive &&
    scope.parameters.get(speed).slot === BUILT_IN_SLOT.speed &&
    scope.parameters.get(direction).slot === BUILT_IN_SLOT.direction &&
    gaits.every((gait) => typeof gait === 'string' || Number(gait.speed ?? 1) > 0)
  );
}

export function compileGaits(
  definition: LocomotionDefinition<string>,
  place: Place,
  scope: Scope,
): CompiledSpace {
  const { idle, speed = 'speed', direction = 'direction' } = definition;
  const speedSlot = place.at('speed').read(() => numericSlot(scope, speed));
  const directionSlot = place.at('direction').read(() => numericSlot(scope, direction));
  const children = place.at('gaits').each(definition.gaits, (gait, here) => scope.compile(gait, here, scope));
  const gaits = place.at('gaits').each(definition.gaits, (gait, _, point) => measureGait(gait, point, scope));
  if (idle !== undefined) children.push(scope.compile(idle, place.at('idle'), { ...scope, stands: true }));
  return {
    children,
    space: new GaitSpace(speedSlot, directionSlot, gaits, idle === undefined ? -1 : gaits.length),
  };
}
