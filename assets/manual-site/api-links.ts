import {
  Comment,
  ReflectionKind,
  type CommentDisplayPart,
  type DeclarationReflection,
  type Logger,
  type ProjectReflection,
} from 'typedoc';

/** The manual sends readers to types with such names for their options, so each must exist. */
const OPTIONS_TYPE = /^[A-Z]\w+(Options|Settings|Props)$/;

/** Every export by name. Where two entry points share a name, the first has it. */
function exportsOf(project: ProjectReflection): Map<string, DeclarationReflection> {
  const exports = new Map<string, DeclarationReflection>();
  for (const entryPoint of project.children ?? [])
    for (const child of entryPoint.children ?? [])
      if (!child.kindOf(ReflectionKind.Reference) && !exports.has(child.name)) exports.set(child.name, child);
  return exports;
}

/** Links the first mention of an export on each page to its place in the API reference. */
export function linkApiNames(project: ProjectReflection, logger: Logger): void {
  const exports = exportsOf(project);
  for (const page of project.documents ?? []) {
    const imports =
      Comment.combineDisplayParts(page.content)
        .match(/import \{[^}]*/g)
        ?.join() ?? '';
    const linked = new Set<string>();
    page.content = page.content.map((part, index): CommentDisplayPart => {
      const name = part.kind === 'code' ? /^`(\w+)(\(.*\))?`$/.exec(part.text)?.[1] : undefined;
      if (!name) return part;
      const target = exports.get(name);
      if (!target && OPTIONS_TYPE.test(name))
        logger.warn(`"${page.name}" names ${name}, which is not exported.`);
      // A plain word such as `reach` may be an option, unless the page imports it.
      const isExport = /[A-Z]/.test(name) || new RegExp(`\\b${name}\\b`).test(imports);
      const isInLink = /\[[^\]]*$/.test(page.content[index - 1]?.text ?? '');
      if (!target || !isExport || isInLink || linked.has(name)) return part;
      linked.add(name);
      return { kind: 'inline-tag', tag: '@linkcode', text: part.text.slice(1, -1), target };
    });
  }
}
