// A platform's config file, in JSON or TOML, with the lines that its rules stand on.
import type { ParseError } from 'jsonc-parser';
import { jsonc, toml } from '../common/lazy.js';
import { lineAt, lineCounter } from '../common/lines.js';
import { isMap } from '../common/maps.js';
import type { Place } from '../diagnostics/diagnostic.js';

export interface ConfigFile {
  file: string;
  data: Record<string, unknown>;
  /** The members of a list at the top level, each with the line of its pattern. */
  entries(list: string): { entry: Record<string, unknown>; place: Place }[];
  placeOf(key: string): Place;
}

export class UnreadableConfig extends Error {
  constructor(
    readonly place: Place,
    why: string,
  ) {
    super(why);
  }
}

/** Throws `UnreadableConfig`. */
export function parseConfigFile(file: string, content: string): ConfigFile {
  const text = content.replace(/^\uFEFF/, '');
  const { data, startsOf } = file.endsWith('.toml') ? parseToml(file, text) : parseJson(file, text);
  if (!isMap(data)) throw new UnreadableConfig({ file, line: 1 }, 'it holds no settings');
  const lines = text.split(/\r\n?|\n/);
  const placeAt = (line: number) => ({ file, line, text: lines[line - 1]?.slice(0, 200) });
  const indexOf = (key: string) => text.search(new RegExp(`\\b${key}["']?\\s*[:=]`));
  return {
    file,
    data,
    placeOf: (key) => placeAt(lineAt(text, Math.max(indexOf(key), 0))),
    entries(list) {
      const [members, starts, lineOf] = [data[list], startsOf(list), lineCounter(text)];
      const patternKey =
        /\b(from|origin|for|source|src)(?<!(?:^|\n)[ \t]{0,80}(?:#|\/\/).{0,200})["']?\s*[:=]|$/g;
      return (Array.isArray(members) ? members : []).flatMap((entry, index) => {
        patternKey.lastIndex = starts[index] ?? (patternKey.lastIndex || indexOf(list));
        const place = placeAt(lineOf(patternKey.exec(text)?.index ?? 0));
        return isMap(entry) ? { entry, place } : [];
      });
    },
  };
}

interface Parsed {
  data: unknown;
  /** Where each member of a list begins, as far as that is known. */
  startsOf(list: string): number[];
}

function parseJson(file: string, text: string): Parsed {
  const { parseTree, getNodeValue, findNodeAtLocation, printParseErrorCode } = jsonc();
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first || !tree) {
    const why = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&') : 'it is empty';
    throw new UnreadableConfig({ file, line: lineAt(text, first?.offset ?? 0) }, why.toLowerCase());
  }
  return {
    data: getNodeValue(tree),
    startsOf: (list) => findNodeAtLocation(tree, [list])?.children?.map(({ offset }) => offset) ?? [],
  };
}

function parseToml(file: string, text: string): Parsed {
  const { parse, TomlError } = toml();
  const tables = (list: string) => text.matchAll(new RegExp(`^[ \\t]*\\[\\[ *${list} *\\]\\]`, 'gm'));
  try {
    return { data: parse(text), startsOf: (list) => [...tables(list)].map(({ index }) => index) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UnreadableConfig({ file, line: error.line }, error.message.replace(/^.*?: |\n.*/gs, ''));
  }
}
