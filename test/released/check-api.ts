// Holds the built declarations to the reports of 4e19fc5 in `api`: the API may only grow.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { WIDENED } from './widened.js';

const root = join(import.meta.dirname, '../..');
const printer = ts.createPrinter({ removeComments: true });

/** A declaration's text, less what differs between a report and a declaration file. */
function textOf(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/\b(export|declare) |_\d\b|Physics(?=World)|\s+/g, '')
    .replace(/([(,])(input|\{[\w,]+\})(\??:)/g, '$1_$3');
}

/** A program may pass fewer arguments than there are, so optional ones may be added at the end. */
function keeps(released: ts.Node, now: ts.Node): boolean {
  if (textOf(released) === textOf(now)) return true;
  if (!ts.isFunctionLike(released) || !ts.isFunctionLike(now)) return false;
  const outline = ({ typeParameters, parameters, type }: ts.SignatureDeclaration): string =>
    [...(typeParameters ?? []), ...parameters.slice(0, released.parameters.length), ...(type ? [type] : [])]
      .map((part) => textOf(part).replace(/^(\w+|\{[\w,]+\})(\??:)/, '$2'))
      .join();
  const added = now.parameters.slice(released.parameters.length);
  return outline(released) === outline(now) && added.every(({ questionToken }) => questionToken);
}

function faultsOf(report: string): string[] {
  const entry = report.replace('.api.md', '');
  const file = join(root, 'dist', entry === 'surefoot' ? '' : entry, 'index.d.ts');
  const program = ts.createProgram([file], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
  const code = /```ts(.*)```/s.exec(readFileSync(join(import.meta.dirname, 'api', report), 'utf8'))![1];
  const faults: string[] = [];
  const check = (name: string, released: ts.Node, found: readonly ts.Node[] = []): void => {
    if (found.some((now) => keeps(released, now))) return;
    if (found.length === 0) faults.push(`${entry}: ${name} is gone.`);
    else if (!(name in WIDENED)) faults.push(`${entry}: ${name} has changed from ${released.getText()}`);
  };

  for (const node of ts.createSourceFile(report, code, ts.ScriptTarget.Latest, true).statements) {
    if (!node.getText().startsWith('export')) continue;
    const declaration = ts.isVariableStatement(node) ? node.declarationList.declarations[0] : node;
    const name = (declaration as ts.NamedDeclaration).name!.getText();
    const alias = exported.find((symbol) => symbol.name === name);
    const symbol = alias && alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    if (!symbol || !(ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node))) {
      check(name, declaration, symbol?.declarations);
      continue;
    }
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    for (const member of node.members) {
      const key = member.name?.getText() ?? 'constructor';
      const found = member.name
        ? type.getProperties().filter((one) => checker.symbolToString(one) === key)
        : [...symbol.members!.values()].filter((one) => one.name.startsWith('__'));
      check(
        `${name}.${key}`,
        member,
        found.flatMap(({ declarations = [] }) => declarations),
      );
    }
  }
  return faults;
}

const faults = readdirSync(join(import.meta.dirname, 'api')).flatMap(faultsOf);
if (faults.length > 0) {
  console.error(`${faults.join('\n')}\nKeep it as it was. If no program can break, say why in widened.ts.`);
  process.exitCode = 1;
}
