// The files that a page with one name may come from. Where they are many, as when every folder has an `intro.md`,
// holding each against each page would take quadratic time.
import { lowerBound } from '../../common/sorted.js';
import { append } from './append.js';
import { type SourceFile, sampleSource } from './file.js';
import { unpack } from './names.js';
import type { OpenPage } from './site.js';
import { SAMPLE_LENGTH, type Sampled } from './text.js';

export interface Namesake {
  file: SourceFile;
  sampled: Sampled;
}

const CROWD = 32;

/** Gives the files worth holding against a page: in a crowd, those in its place, and those whose own words it shows. */
export function namesakesAmong(files: readonly SourceFile[]): (page: OpenPage) => Namesake[] {
  const all = files.map((file) => ({ file, sampled: sampleSource(file) }));
  if (all.length <= CROWD) return () => all;

  const byPlace = new Map<string, Namesake[]>();
  for (const one of all) {
    const { named, places } = one.file;
    for (const place of named ? [named] : unpack(places)) append(byPlace, place, one);
  }
  const shownIn = indexSamples(all);
  return ({ file, place, text }) => [
    ...new Set([...(byPlace.get(file) ?? []), ...(byPlace.get(place) ?? []), ...shownIn(text)]),
  ];
}

/** Gives the files of which a text has half the samples, not counting those that a crowd shares. */
function indexSamples(all: readonly Namesake[]): (text: string) => Namesake[] {
  const hashesOf = ({ sampled }: Namesake) =>
    sampled.samples.split(',').flatMap((sample) => windowHashes(sample));
  // Each sample is one number, its hash and then its file: a Map of them would take ten times the memory.
  const entries = Float64Array.from(
    all
      .values()
      .flatMap((one, index) => new Set(hashesOf(one)).values().map((hash) => hash * all.length + index)),
  ).sort();
  // Most windows of a page are no sample, and one look at this tells so.
  const mayBeSample = new Uint8Array(16 * entries.length + 1);
  const holdersOf = (hash: number): number[] => {
    const holders: number[] = [];
    for (
      let at = lowerBound(entries, hash * all.length);
      (entries[at] ?? Infinity) < (hash + 1) * all.length;
      at++
    )
      if (holders.push((entries[at] as number) % all.length) > CROWD) return [];
    return holders;
  };
  const ownSamples = new Uint8Array(all.length);
  let last = -1;
  for (const entry of entries) {
    const hash = Math.floor(entry / all.length);
    for (const index of hash === last ? [] : holdersOf(hash)) {
      ownSamples[index] = (ownSamples[index] as number) + 1;
      mayBeSample[hash % mayBeSample.length] = 1;
    }
    last = hash;
  }

  return (text) => {
    const hits = new Map<number, number>();
    for (const hash of new Set(windowHashes(text, (one) => !!mayBeSample[one % mayBeSample.length])))
      for (const index of holdersOf(hash)) hits.set(index, (hits.get(index) ?? 0) + 1);
    return [...hits].flatMap(
      ([index, count]) => (2 * count >= (ownSamples[index] as number) && all[index]) || [],
    );
  };
}

const FACTOR = 0x1000193;
/** What a letter has been multiplied by when it leaves the window. */
const LEAVING = Number(BigInt.asIntN(32, BigInt(FACTOR) ** BigInt(SAMPLE_LENGTH)));

/** A rolling 30-bit hash of each run of a sample's length. */
function windowHashes(text: string, isWanted: (hash: number) => boolean = () => true): number[] {
  const hashes: number[] = [];
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const leaving = at < SAMPLE_LENGTH ? 0 : Math.imul(text.charCodeAt(at - SAMPLE_LENGTH), LEAVING);
    hash = Math.imul(hash + text.charCodeAt(at) - leaving, FACTOR);
    if (at >= SAMPLE_LENGTH - 1 && isWanted(hash >>> 2)) hashes.push(hash >>> 2);
  }
  return hashes;
}
