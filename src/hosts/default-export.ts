import type { Rollup } from 'vite';

export type Program = ReturnType<Rollup.PluginContext['parse']>;

const UNNAMED = '__inner';

/**
 * Makes a compiled module export something else by default: what `wrap` writes, given the name of what it exported.
 * Nothing moves, so source maps hold. Undefined if it has no default export.
 */
export function wrapDefaultExport(
  code: string,
  program: Program,
  wrap: (name: string) => string,
): string | undefined {
  // Text in a post can look like an export, so the parser finds it.
  const node = program.body.find(({ type }) => type === 'ExportDefaultDeclaration');
  if (node?.type !== 'ExportDefaultDeclaration') return undefined;
  const { id, name = id?.name } = node.declaration as { name?: string; id?: { name: string } | null };
  // An expression is given a name, in the room that the two words leave.
  const unexported = code
    .slice(node.start)
    .replace(/^export\s+default/, (words) => (name ? '' : `const ${UNNAMED}=`).padEnd(words.length));
  return `${code.slice(0, node.start)}${unexported}\n;export default ${wrap(name ?? UNNAMED)};`;
}
