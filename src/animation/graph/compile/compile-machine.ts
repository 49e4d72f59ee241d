import { checkNumber, describe } from '../../../common/checks.js';
import { checkOptionNames, unknownName } from '../../../common/unknown-name.js';
import { DEFAULT_FADE } from '../../playback/action.js';
import { checkFlag } from '../../playback/playback-options.js';
import type { Condition, MachineDefinition, TransitionDefinition } from '../definition.js';
import type { Blueprint, NodeSpec } from '../nodes/graph-node.js';
import { MachineNode } from '../nodes/machine-node.js';
import { COMPARISONS, type Test, type Transition } from '../nodes/transition.js';
import { encodeValue, isNumeric } from '../parameters.js';
import type { Place } from './place.js';
import type { Scope } from './scope.js';

const OPTION_NAMES = ['from', 'to', 'when', 'exitTime', 'fade', 'inertialize', 'priority', 'interruption'];
const INTERRUPTIONS = ['any', 'higher', 'none'];

function compileCondition(
  condition: Condition<string>,
  { parameters }: Scope,
): Test & { isTrigger: boolean } {
  if (typeof condition !== 'string' && !(Array.isArray(condition) && condition.length === 3)) {
    throw new TypeError(
      `it is ${describe(condition)}. Give a parameter's name, or [name, comparison, value].`,
    );
  }
  const [name, comparison, value] =
    typeof condition === 'string' ? ([condition, '==', true] as const) : condition;
  const parameter = parameters.use(name, 'transitions');
  const allowed = isNumeric(parameter) ? COMPARISONS : ['==', '!='];
  if (!allowed.includes(comparison)) {
    throw new TypeError(unknownName(`The ${parameter.type} "${name}"`, 'comparison', comparison, allowed));
  }
  return {
    slot: parameter.slot,
    comparison,
    value: isNumeric(parameter)
      ? checkNumber(`What the ${parameter.type} "${name}" is compared with`, value)
      : encodeValue(parameter, value),
    isTrigger: parameter.type === 'trigger',
  };
}

function compileTransition(
  definition: TransitionDefinition,
  to: number,
  place: Place,
  scope: Scope,
): Transition {
  const {
    when = [],
    exitTime,
    fade = DEFAULT_FADE,
    inertialize,
    priority = 0,
    interruption = 'any',
  } = definition;
  const tests = place.at('when').each(when, (condition) => compileCondition(condition, scope), 0);
  if (tests.length === 0 && exitTime === undefined) {
    throw new Error('it has no condition and no exitTime, so its state would never play. Give it either.');
  }
  if (!INTERRUPTIONS.includes(interruption)) {
    throw new TypeError(unknownName('A transition', 'interruption', interruption, INTERRUPTIONS));
  }
  checkFlag('inertialize', inertialize);
  return {
    to,
    tests,
    triggers: tests.filter(({ isTrigger }) => isTrigger).map(({ slot }) => slot),
    exitTime: exitTime === undefined ? undefined : checkNumber('exitTime', exitTime, 0),
    fade: checkNumber('fade', fade, 0),
    inertialize: inertialize ?? false,
    priority: checkNumber('priority', priority),
    guard: { any: -Infinity, higher: priority, none: Infinity }[interruption],
  };
}

export function compileMachine(
  definition: MachineDefinition<string>,
  spec: NodeSpec,
  place: Place,
  scope: Scope,
): Blueprint {
  const entries = Object.entries(place.at('states').object(definition.states));
  if (entries.length === 0) throw place.at('states').error('it is empty. Give at least one state.');
  const stateNames = entries.map(([name]) => name);
  const states = entries.map(([name, node]) =>
    node === null ? undefined : scope.compile(node, place.at('states').at(name), scope),
  );
  const findState = (name: string, here: Place): number => {
    if (!stateNames.includes(name)) throw here.error(unknownName('The machine', 'state', name, stateNames));
    return stateNames.indexOf(name);
  };

  const exits = stateNames.map((): Transition[] => []);
  const addTransition = (transition: TransitionDefinition, here: Place): void => {
    checkOptionNames('A transition', here.object(transition), OPTION_NAMES);
    const compiled = compileTransition(transition, findState(transition.to, here.at('to')), here, scope);
    const sources = [transition.from]
      .flat()
      .flatMap((from) => (from === '*' ? stateNames.filter((name) => name !== transition.to) : from));
    for (const from of sources) exits[findState(from, here.at('from'))].push(compiled);
  };
  place.at('transitions').each(definition.transitions ?? [], addTransition, 0);
  for (const ways of exits) ways.sort((a, b) => b.priority - a.priority);

  // Written into the graph's own copy, so that its JSON survives tools that sort keys.
  const initial = findState((definition.initial ??= stateNames[0]), place.at('initial'));
  const hasExitTime = exits.map((ways) => ways.some(({ exitTime }) => exitTime !== undefined));
  const machine = { ...spec, stateNames, blueprints: states, initial, exits, hasExitTime };
  return () => new MachineNode(machine);
}
