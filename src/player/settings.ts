/** What a setting accepts, and how an error describes that. */
export interface Rule {
  accepts: (value: unknown) => boolean;
  wanted: string;
}

export type Rules<Settings> = Record<keyof Settings, Rule>;

export const between = (min: number, max: number): Rule => ({
  accepts: (value) => typeof value === 'number' && value >= min && value <= max,
  wanted: `a number from ${min} to ${max}`,
});

export const oneOf = (...choices: unknown[]): Rule => ({
  accepts: (value) => choices.includes(value),
  wanted: choices.map((choice) => JSON.stringify(choice)).join(' or '),
});

export const orNull = ({ accepts, wanted }: Rule): Rule => ({
  accepts: (value) => value === null || accepts(value),
  wanted: `${wanted}, or null`,
});

export const FINITE: Rule = { accepts: Number.isFinite, wanted: 'a finite number' };

export function check(what: string, value: unknown, { accepts, wanted }: Rule): void {
  if (accepts(value)) return;
  const shown = typeof value === 'string' ? `"${value}"` : String(value);
  throw new RangeError(`${what} is ${shown}. Give ${wanted}.`);
}

/** The defaults with `given` on top, as an object that refuses bad values and unknown names from then on. */
export function createSettings<Settings extends object>(
  owner: string,
  rules: Rules<Settings>,
  defaults: Settings,
  given: Partial<Settings>,
): Settings {
  const values = { ...defaults };
  const settings = new Proxy(values, {
    set(_, key, value) {
      const name = String(key);
      if (!Object.hasOwn(rules, name)) {
        throw new TypeError(`${owner} has no setting "${name}". It has: ${Object.keys(rules).join(', ')}.`);
      }
      check(`${owner}'s setting "${name}"`, value, rules[key as keyof Settings]);
      return Reflect.set(values, name, value);
    },
  });
  for (const [name, value] of Object.entries(given))
    if (value !== undefined) Reflect.set(settings, name, value);
  return settings;
}
