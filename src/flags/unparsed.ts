// What frontmatter shows of its flags where it can't be parsed.
import type { FlagKeys } from './keys.js';

/** At the start of a line, joined by dots, or as a table's name. */
const KEY =
  /(?:^|(?<=^[ \t[]{0,40}[\w.]{1,80})\.)[ \t]{0,80}["']?(\w[\w -]{0,60}?)["']?(?=[ \t]{0,40}[:=]|\.[\w.]{1,80} ?[:=\]]|\]+$)|^[ \t]{0,80}\[+(\w+)/gm;

export function keysIn(body: string): string[] {
  const lines = body.replace(/\{.*/s, (fromBrace) => fromBrace.replace(/[{,]/g, '\n'));
  return [...lines.matchAll(KEY)].map(([, key, table = '']) => key ?? table);
}

/** The top-level keys of some YAML that hold a flag, each with all its lines, and as often as it stands there. */
export function partsWithFlags(yaml: string, keys: FlagKeys): string {
  const parts = Map.groupBy(yaml.split(/^(?=["'\w])/m), (part) => keysIn(part)[0]);
  const holdsFlag = (part: string) => keysIn(part).some((key) => keys.endsFlag(key));
  return [...parts.values()].flatMap((alike) => (alike.some(holdsFlag) ? alike : [])).join('\n');
}
