// One source file: its flags, and all that may lead to its page but its text, which is read again when it is needed.
import { isMap } from '../../common/maps.js';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.js';
import { accessing, readIfThere } from '../../files/access.js';
import { asDates } from '../../flags/dates.js';
import { type Frontmatter, findFrontmatter, readFrontmatter } from '../../flags/frontmatter.js';
import type { FlagReader } from '../../flags/read.js';
import { activeFlags, type FlagSource, joinListings, placeOf } from '../../flags/source.js';
import { readBoolean } from '../../flags/values.js';
import { isMarkdown } from '../source-files.js';
import type { Found } from './find.js';
import { dateInName, listsOf, type Naming, namingOf } from './names.js';
import type { Site } from './site.js';
import { foldTitle, type Sampled, sampleBody } from './text.js';

type Data = Record<string, unknown>;

export interface SourceFile extends Naming {
  source: FlagSource;
  /** By `foldTitle`. */
  title?: string;
  /** The built file that its `url` or `permalink` names. */
  named?: string;
  /** It says that it isn't built. It may be all the same, as with `hugo -D`. */
  isUnbuilt: boolean;
  /** Its flags don't count, but its page is still no other file's. */
  isLeftOut: boolean;
  problems?: Diagnostic[];
}

const readText = (file: string) => accessing(file, () => readIfThere(file, 'utf8')) ?? '';

/** Undefined for a file that generators only copy. */
export function readSource(found: Found, site: Site, reader: FlagReader): SourceFile | undefined {
  const { file, isLeftOut } = found;
  const text = readText(file);
  // To Hugo, JSON at the top of a file is frontmatter, and a .json file is not.
  if (found.makesNoPage && !/^\uFEFF?\s*---/.test(text)) return undefined;
  if (!isMarkdown(file) && (findFrontmatter(text, true)?.inComment ?? true)) return undefined;

  const problems: Diagnostic[] = [];
  const frontmatter = readFrontmatter({ file, text, isHtml: false, mayBeJson: true }, reader, problems);
  const written = frontmatter?.data ?? {};
  // Hugo's keys ignore case.
  const data = Object.fromEntries(Object.entries(written).map(([key, value]) => [key.toLowerCase(), value]));
  const read = reader.read(written, file, problems, frontmatter?.lineOf);
  // A value that is a slice of the text would keep all of it in memory.
  const [flags, lines, listing] = structuredClone([
    read.flags,
    read.lines,
    joinListings([read.listing, otherDates(file, data)]),
  ] as const);
  const isUnbuilt = saysUnbuilt(file, data, listing?.published ?? []);

  const inherited = frontmatter ? cascadeFlags(file, frontmatter, reader) : [];
  // TOML's `[cascade]` is a table in which a flag is meant to stand.
  const own = problems.filter(
    ({ code, line }) => code !== 'flag-nested' || !inherited.some((one) => one.line === line),
  );

  for (const list of listsOf(data)) site.lists.add(list);
  const { names, places, hints, language } = namingOf(found, data, listing?.published ?? []);
  const title = /^(string|number)$/.test(typeof data.title) ? foldTitle(`${data.title}`) : undefined;
  return {
    names,
    places,
    hints,
    language,

    source: { file, flags, lines, listing },
    title: title === '||' ? undefined : title,
    named: site.pageNamedBy(data, language),
    isUnbuilt,
    isLeftOut,
    problems: own.length + inherited.length > 0 ? structuredClone([...own, ...inherited]) : undefined,
  };
}

export function sampleSource({ source }: SourceFile): Sampled {
  const text = readText(source.file);
  return sampleBody(text.slice(findFrontmatter(text, true)?.end));
}

/** Jekyll and Zola take a post's date from its name, and the blog of Material for MkDocs has a map of dates. */
function otherDates(file: string, { date }: Data): FlagSource['listing'] {
  const { created, updated } = isMap(date) ? date : {};
  const [modified, published] = [asDates(updated), asDates(created, dateInName(file))];
  return modified.length + published.length > 0 ? { modified, published } : undefined;
}

function saysUnbuilt(file: string, data: Data, published: readonly string[]): boolean {
  const build = data.build ?? data._build;
  const render = isMap(build) ? build.render : data.render;
  const isAhead = (date: string) => Date.parse(date) > Date.now();
  return (
    [data.draft, data.headless].some((value) => readBoolean(value)) ||
    [data.published, render].some((value) => readBoolean(value) === false) ||
    render === 'never' ||
    render === 'link' ||
    published.some(isAhead) ||
    !asDates(data.expirydate, data.unpublishdate).every(isAhead) ||
    /(^|\/)_drafts\//.test(file)
  );
}

/** Hugo hands these down to other pages, by rules and targets that only it knows. */
function cascadeFlags(file: string, { data, lineOf }: Frontmatter, reader: FlagReader): Diagnostic[] {
  const key = Object.keys(data).find((one) => one.toLowerCase() === 'cascade') ?? 'cascade';
  return [data[key]]
    .flat()
    .filter(isMap)
    .flatMap((values) => {
      const source = reader.read(values, file, [], (path) => lineOf([key, ...path]));
      return activeFlags(source).map((flag) => diagnose('flag-inherited', placeOf(source, flag), flag));
    });
}
