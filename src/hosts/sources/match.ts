// Ties files to pages. A file gets a page only if no other page is about as good for it, and no other file for that
// page. Nothing is won by elimination: a rival is out only where the evidence is against it.
import { append } from './append.js';
import { type Claim, castsDoubt, claimOf, isBetterFile, isBetterPage, showsMore } from './claims.js';
import type { SourceFile } from './file.js';
import { addressOf, unpack } from './names.js';
import { namesakesAmong } from './namesakes.js';
import type { Site } from './site.js';

export interface Match {
  /** Its page, if that is sure. */
  page?: string;
  /** Otherwise, the pages whose name and text agree with it, and the other files that they may come from. */
  candidates: string[];
  rivals: string[];
  /** With no candidate, a page that may be its own and is not clearly another file's. */
  namesake?: string;
}

/** A claim that no other file's beats. */
interface Standing extends Claim {
  doubters?: SourceFile[];
}

export function matchSources(
  files: readonly SourceFile[],
  site: Site,
  onProgress?: (done: number, total: number) => void,
): (file: SourceFile) => Match {
  const claimsOf = new Map<SourceFile, Standing[]>();
  const lostPages = new Map<SourceFile, string[]>();
  const copiedDrafts = new Set<SourceFile>();
  const settle = (claims: Claim[], standing = standingAmong(claims)) => {
    for (const claim of standing) append(claimsOf, claim.file, claim);
    const losers = claims.filter((claim) => !standing.includes(claim));
    const isExpected = losers.some(({ file, isInPlace, holds }) => !file.isUnbuilt && isInPlace && !holds);
    for (const { file, page, isInPlace, holds } of losers) {
      const mayBeIts = file.isUnbuilt
        ? holds || (isInPlace && !isExpected)
        : isInPlace && standing.length === 0;
      if (mayBeIts) append(lostPages, file, page);
      if (holds && file.isUnbuilt) copiedDrafts.add(file);
    }
  };

  // Whether a draft must yield depends on what else its rivals have, so those pages wait.
  const waiting: Claim[][] = [];
  for (const claims of claimsByPage(files, site, onProgress)) {
    const holders = new Set(claims.flatMap(({ file, holds }) => (holds ? file.isUnbuilt : [])));
    if (holders.size > 1 && standingAmong(claims).some(({ file }) => file.isUnbuilt)) waiting.push(claims);
    else settle(claims);
  }
  const decided = waiting.map((claims) => {
    const needy = claims.filter(({ file, holds }) => holds && !file.isUnbuilt && !claimsOf.has(file));
    const yields = (draft: Claim) => needy.some((claim) => !showsMore(draft, claim));
    return standingAmong(claims.filter((claim) => !claim.file.isUnbuilt || !yields(claim)));
  });
  for (const [index, claims] of waiting.entries()) settle(claims, decided[index]);

  const claimants = new Map<string, SourceFile[]>();
  for (const [file, claims] of claimsOf) {
    const open = unbeaten(claims, isBetterPage);
    claimsOf.set(file, open);
    for (const { page } of open) append(claimants, page, file);
  }
  const rivalsIn = ({ file, page, doubters = [] }: Standing) => [
    ...(claimants.get(page) ?? []).filter((other) => other !== file),
    ...doubters.filter((other) => !claimsOf.has(other)),
  ];
  // A draft's place may hold the page of another file. That is sure only if the other has no second one.
  const isSpokenFor = (page: string) => claimants.get(page)?.some((file) => claimsOf.get(file)?.length === 1);

  return (file) => {
    const claims = claimsOf.get(file) ?? [];
    const candidates = claims.map(({ page }) => page);
    // A draft whose text is on another file's page must not be left with a copy of that page.
    if (copiedDrafts.has(file) && candidates[0] && !claims.some(({ isInPlace }) => isInPlace))
      return { candidates: [], rivals: [], namesake: candidates[0] };
    const rivals = [...new Set(claims.flatMap(rivalsIn))].map(({ source }) => source.file);
    const page = candidates.length === 1 && rivals.length === 0 ? candidates[0] : undefined;
    return { page, candidates, rivals, namesake: lostPages.get(file)?.find((one) => !isSpokenFor(one)) };
  };
}

function standingAmong(claims: readonly Claim[]): Standing[] {
  const copies = claims.filter(({ isCopy }) => isCopy);
  const holding = claims.filter(
    (claim) => claim.holds && (!claim.file.isUnbuilt || copies.length === 0 || claim.isInPlace),
  );
  const standing: Standing[] = unbeaten(holding, isBetterFile);
  const losers = claims.filter((claim) => !standing.includes(claim));
  for (const claim of standing) {
    const doubters = losers.filter((loser) => castsDoubt(loser, claim)).map(({ file }) => file);
    if (doubters.length > 0) claim.doubters = doubters;
  }
  return standing;
}

/** Holding all against the best alone keeps the time linear. It may leave a claim too many, but never one too few. */
function unbeaten<One extends Claim>(claims: One[], beats: (one: Claim, other: Claim) => boolean): One[] {
  if (claims.length < 2) return claims;
  const best = claims.reduce((leader, claim) => (beats(claim, leader) ? claim : leader));
  return claims.filter((claim) => claim === best || !beats(best, claim));
}

/** Goes name by name, so that it holds the text of one page and the samples of one name's files at a time. */
function* claimsByPage(
  files: readonly SourceFile[],
  site: Site,
  onProgress?: (done: number, total: number) => void,
): Generator<Claim[]> {
  const [pagesByName, filesByName] = [new Map<string, string[]>(), new Map<string, SourceFile[]>()];
  for (const page of site.pages) append(pagesByName, addressOf(page).name, page);
  for (const file of files)
    for (const name of new Set([...unpack(file.names), ...(file.named ? [addressOf(file.named).name] : [])]))
      if (pagesByName.has(name)) append(filesByName, name, file);

  let done = 0;
  for (const [name, pages] of pagesByName) {
    const namesakesOf = namesakesAmong(filesByName.get(name) ?? []);
    for (const built of pages) {
      onProgress?.(++done, site.pages.length);
      if (!filesByName.has(name)) continue;
      const page = site.open(built);
      yield namesakesOf(page).flatMap(({ file, sampled }) => claimOf(file, sampled, page, site) ?? []);
    }
  }
}
