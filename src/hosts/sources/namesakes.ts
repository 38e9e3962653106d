// The files that a page with one name may come from. Where they are many, as when every folder has an `intro.md`,
// holding each against each page would take quadratic time.
import { type SourceFile, sampleSource } from './file.js';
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

  const [byPlace, bySample] = [new Map<string, Namesake[]>(), new Map<string, Namesake[]>()];
  for (const one of all) {
    const { named, places } = one.file;
    for (const place of named ? [named] : places) byPlace.getOrInsert(place, []).push(one);
    for (const sample of one.sampled.samples) bySample.getOrInsert(sample, []).push(one);
  }
  const ownSamples = new Map<Namesake, number>();
  for (const [sample, holders] of bySample) {
    if (holders.length > CROWD || sample.length < SAMPLE_LENGTH) bySample.delete(sample);
    else count(holders, ownSamples);
  }

  return ({ file, place, text }) => {
    const shown = new Set<Namesake[]>();
    for (let at = 0; at + SAMPLE_LENGTH <= text.length; at++) {
      const holders = bySample.get(text.slice(at, at + SAMPLE_LENGTH));
      if (holders) shown.add(holders);
    }
    const hits = new Map<Namesake, number>();
    for (const holders of shown) count(holders, hits);
    const byText = hits.keys().filter((one) => 2 * (hits.get(one) ?? 0) >= (ownSamples.get(one) ?? 0));
    return [...new Set([...(byPlace.get(file) ?? []), ...(byPlace.get(place) ?? []), ...byText])];
  };
}

function count(namesakes: readonly Namesake[], counts: Map<Namesake, number>): void {
  for (const one of namesakes) counts.set(one, (counts.get(one) ?? 0) + 1);
}
