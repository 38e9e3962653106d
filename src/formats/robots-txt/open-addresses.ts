import { lowerBound, startingWith } from '../../common/sorted.js';
import { compilePattern, literalPrefix } from './match.js';

/** Everything that our rules must not touch. */
export class OpenAddresses {
  readonly #sorted: string[];
  readonly #prefixes: readonly string[];

  /** `prefixes` are those of on-demand routes, below which any address may be a page. */
  constructor(addresses: string[], prefixes: readonly string[] = []) {
    this.#sorted = addresses.sort();
    this.#prefixes = prefixes;
  }

  hasRouteBelow(prefix: string): boolean {
    return this.#prefixes.some((open) => open.startsWith(prefix));
  }

  reachesRoute(prefix: string): boolean {
    return this.hasRouteBelow(prefix) || this.#prefixes.some((open) => prefix.startsWith(open));
  }

  anyStartsWith(prefix: string): boolean {
    return !!this.#sorted[lowerBound(this.#sorted, prefix)]?.startsWith(prefix) || this.reachesRoute(prefix);
  }

  *matching(pattern: string): Generator<string> {
    const matches = compilePattern(pattern);
    for (const address of startingWith(this.#sorted, literalPrefix(pattern)))
      if (matches(address)) yield address;
  }

  /** The shallowest folder around an address that holds nothing open. */
  topClosedFolder(address: string): string | undefined {
    for (let slash = address.indexOf('/', 1); slash > 0; slash = address.indexOf('/', slash + 1)) {
      const folder = address.slice(0, slash + 1);
      if (!this.anyStartsWith(folder)) return folder;
    }
    return undefined;
  }
}

/** The deepest folder that holds all of these addresses. */
export function commonFolder(addresses: readonly string[]): string {
  return addresses.reduce(
    (folder, address) => {
      let common = folder;
      while (!address.startsWith(common))
        common = common.slice(0, common.lastIndexOf('/', common.length - 2) + 1);
      return common;
    },
    (addresses[0] ?? '/').replace(/[^/]*$/, ''),
  );
}
