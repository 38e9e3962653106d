// What a route's source says of it, where its router doesn't tell.
import { bindingsIn } from '../scripts/bindings.js';
import { moduleScript, nameOf } from '../scripts/syntax.js';
import { isMarkdown, readSourceText } from '../source-files.js';

/** The literal value of a module's export. */
export function exportOf(root: string, file: string, name: string): unknown {
  const code = readSourceText(root, file);
  if (!code?.includes(name)) return undefined;
  return bindingsIn(moduleScript(file, code), (one) => one === name).find(({ kind }) => kind !== 'variable')
    ?.value;
}

export function exportsComponent(root: string, file: string): boolean {
  if (isMarkdown(file)) return true;
  return moduleScript(file, readSourceText(root, file) ?? '').statements.some(
    (node) =>
      node.type === 'ExportDefaultDeclaration' ||
      (node.type === 'ExportNamedDeclaration' &&
        node.specifiers.some(({ exported }) => nameOf(exported) === 'default')),
  );
}
