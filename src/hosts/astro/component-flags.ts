import jsTokens from 'js-tokens';
import { type Diagnostic, lineAt } from '../../diagnostics/diagnostic.js';
import type { FlagReader } from '../../flags/read.js';
import type { RouteFlags } from './bridge.js';

const SCRIPT = /^(\s*(?:<!--[\s\S]*?-->\s*)*---)([\s\S]*?)[\r\n][ \t]*---/;
const DECLARATION = /(?<=^|[;}])[ \t]*(export\s+)?(const|let|var)\s+([\w$]+)\s*(?::[^=;\n]+)?=\s*/gm;
/** A literal that is the whole value: nothing on its line or the next carries the expression on. */
const LITERAL =
  /(?:(true|false)|(\d+)|'([^'\\\n]*)'|"([^"\\\n]*)")(?:\s+as\s+const)?[ \t]*(?:;|$(?!\s*[-+*/%&|?.<>=!([`,]))/my;

/**
 * The flags in an .astro file's script: its exports, and, on a page, each top-level `const` of a named flag that
 * is set to `true`. Such a `const` leaves no sign at run time, and on-demand routes never run in a build.
 */
export function readComponentFlags(
  { file, text, isPage }: { file: string; text: string; isPage: boolean },
  reader: FlagReader,
  diagnostics: Diagnostic[],
): RouteFlags {
  const [, opening = '', script = ''] = SCRIPT.exec(text) ?? [];
  const isOurs = (name: string) => reader.isFlagKey(name) || reader.meaningOf(name).meant !== undefined;
  const code = script.match(/[\w$]+(?=\s*[:=,}])/g)?.some(isOurs) ? topLevelOf(script) : '';
  const lines: Record<string, number> = {};
  const literals: Record<string, unknown> = {};
  const computed: string[] = [];

  for (const match of code.matchAll(DECLARATION)) {
    const [whole, isExported, keyword, name = ''] = match;
    if (!isOurs(name)) continue;
    lines[name] = lineAt(text, opening.length + match.index);
    const value = literalAt(code, match.index + whole.length);
    const isNamedFlag = Object.hasOwn(reader.table, reader.meaningOf(name).name ?? '');
    if (isExported && value === undefined) computed.push(name);
    else if (isExported || (isPage && keyword === 'const' && value === true && isNamedFlag))
      literals[name] = value;
  }
  for (const match of code.matchAll(/\bexport\s*\{/g)) {
    const specifiers = script.slice(match.index + match[0].length, script.indexOf('}', match.index));
    computed.push(...(specifiers.match(/[\w$]+(?=\s*(?:,|$))/g)?.filter(isOurs) ?? []));
  }
  const source = reader.read(literals, file, diagnostics, (name) => lines[name]);
  return { file, source: { ...source, lines: { ...lines, ...source.lines } }, computed };
}

function literalAt(code: string, index: number): unknown {
  LITERAL.lastIndex = index;
  const [, boolean, number, single, double] = LITERAL.exec(code) ?? [];
  return boolean ? boolean === 'true' : (number ?? single ?? double);
}

/** The script with comments, templates and everything inside brackets blanked out, at the same indexes. */
function topLevelOf(script: string): string {
  let depth = 0;
  let code = '';
  for (const { type, value } of jsTokens(script)) {
    if (type === 'TemplateTail' || (type === 'Punctuator' && ')]}'.includes(value))) depth--;
    const isHidden = depth > 0 || type.includes('Comment');
    code += isHidden || type.includes('Template') ? value.replace(/[^\r\n]/g, isHidden ? ' ' : '`') : value;
    if (type === 'TemplateHead' || (type === 'Punctuator' && '([{'.includes(value))) depth++;
  }
  return code;
}
