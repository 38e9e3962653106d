// What a route's source says of it, where its router doesn't tell.
import type { Statement } from '@babel/types';
import { babel } from '../../flags/lazy.js';
import { bindingsIn } from '../scripts/bindings.js';
import { nameOf } from '../scripts/syntax.js';
import { isMarkdown, readSourceText } from '../source-files.js';

/** Undefined if it can't be parsed, which is for the host's own compiler to report. */
function statementsOf(file: string, code: string): Statement[] | undefined {
  try {
    return babel().parse(code, {
      sourceType: 'module',
      plugins: /\.[cm]?ts$/.test(file) ? ['typescript', 'decorators'] : ['typescript', 'decorators', 'jsx'],
      errorRecovery: true,
      attachComment: false,
    }).program.body;
  } catch {
    return undefined;
  }
}

/** The literal value of a module's export. */
export function exportOf(root: string, file: string, name: string): unknown {
  const code = readSourceText(root, file);
  const statements = (code?.includes(name) && statementsOf(file, code)) || [];
  return bindingsIn({ statements, end: 0 }, (one) => one === name).find(({ kind }) => kind !== 'variable')
    ?.value;
}

export function exportsComponent(root: string, file: string): boolean {
  if (isMarkdown(file)) return true;
  return !!statementsOf(file, readSourceText(root, file) ?? '')?.some(
    (node) =>
      node.type === 'ExportDefaultDeclaration' ||
      (node.type === 'ExportNamedDeclaration' &&
        node.specifiers.some(({ exported }) => nameOf(exported) === 'default')),
  );
}
