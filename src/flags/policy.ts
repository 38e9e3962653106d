import { type Diagnostic, diagnose, throwErrors } from '../diagnostics/diagnostic.js';
import { nearestWord, plainKey } from '../diagnostics/suggest.js';
import { optionPath } from '../options/parse.js';
import type { Options } from '../options/schema.js';
import { compileGlob, type PathPattern } from './globs.js';
import { type Alias, FlagKeys } from './keys.js';
import { FlagReader } from './read.js';
import type { FlagSource } from './source.js';
import { type FlagTable, GENERAL_KEYS, NAMED_FLAGS } from './table.js';
import { meantDirective, readDirectives } from './values.js';

export interface PagesRule extends PathPattern {
  /** The key as the user wrote it. */
  written: string;
  source: FlagSource;
}

/** What the options say about flags, as plain JSON, so that a server bundle can carry it. */
export interface Policy {
  table: FlagTable;
  aliases: Alias[];
  rules: PagesRule[];
  staging: boolean;
}

export function compilePolicy({ flags, aliases: givenAliases, pages, staging }: Options): Policy {
  const diagnostics: Diagnostic[] = [];
  const table = compileTable(flags, diagnostics);
  const aliases = compileAliases(givenAliases, table, diagnostics);
  const reader = new FlagReader(table);
  const rules = Object.entries(pages).map(([written, given]): PagesRule => {
    const known = [...Object.keys(table), ...GENERAL_KEYS];
    const unknown = Object.keys(given).filter((key) => !reader.isFlagKey(key));
    for (const key of unknown) {
      diagnostics.push(
        diagnose('option-unknown', {}, optionPath(['pages', written, key]), known, nearestWord(key, known)),
      );
    }
    const source = reader.read(unknown.length > 0 ? {} : given, optionPath(['pages', written]), diagnostics);
    return { written, source, ...compileGlob(written) };
  });
  // On a page some of these are warnings, since the key may be the site's own. Here it can't be.
  throwErrors(diagnostics.map((diagnostic) => ({ ...diagnostic, severity: 'error' })));
  return { table, aliases, rules, staging };
}

function compileTable(flags: Options['flags'], diagnostics: Diagnostic[]): FlagTable {
  const table: FlagTable = { ...NAMED_FLAGS };
  const known = Object.keys(NAMED_FLAGS);
  for (const [key, change] of Object.entries(flags)) {
    const name = known.find((one) => plainKey(one) === plainKey(key)) ?? key;
    const option = optionPath(['flags', key]);
    if (GENERAL_KEYS.includes(plainKey(name))) {
      diagnostics.push(
        diagnose('option-invalid', {}, option, key, `a name other than ${GENERAL_KEYS.join(', ')}`),
      );
    } else if (change === false) {
      if (!known.includes(name))
        diagnostics.push(diagnose('option-unknown', {}, option, known, nearestWord(key, known)));
      delete table[name];
    } else {
      const standing = known.includes(name) ? table[name] : undefined;
      const { robots = standing?.robots ?? [], ...switches } = change;
      const { rules, unreadable } = readDirectives(robots);
      for (const word of unreadable) {
        const expected = `a robots rule, such as ${meantDirective(word) ?? 'noindex'}`;
        diagnostics.push(diagnose('option-invalid', {}, `${option}.robots`, word, expected));
      }
      const given = Object.entries(switches).filter(([, value]) => value !== undefined);
      table[name] = { ...standing, robots: rules, ...Object.fromEntries(given) };
    }
  }
  return table;
}

function compileAliases(aliases: Options['aliases'], table: FlagTable, diagnostics: Diagnostic[]): Alias[] {
  const keys = new FlagKeys(table);
  return Object.entries(aliases).flatMap(([key, target]) => {
    const inverts = target.startsWith('!');
    const { name: flag, meant } = keys.meaningOf(target.slice(Number(inverts)));
    const refuse = (value: string, expected: string) => {
      diagnostics.push(diagnose('option-invalid', {}, optionPath(['aliases', key]), value, expected));
      return [];
    };
    if (keys.isFlagKey(key))
      return refuse(
        target,
        `left out, since ${key} is a flag already. The flags option changes what one does`,
      );
    if (!flag || !keys.isFlag(flag) || (inverts && flag === 'lastmod'))
      return refuse(target, `a flag's name, such as '${meant ?? 'noindex'}'`);
    return { path: plainKey(key), flag, inverts };
  });
}
