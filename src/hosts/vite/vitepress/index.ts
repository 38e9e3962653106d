import type { ResolvedConfig } from 'vite';
import type { Diagnostic } from '../../../diagnostics/diagnostic.js';
import type { Config } from '../../../flags/config.js';
import type { Generator } from '../generator.js';
import { guardClientOutput } from '../host.js';
import { joinVitePress, pressBuilt, type VitePress } from './build.js';
import { pagesOf, watchPages } from './pages.js';
import { filterSearchChunk, noteSearchIndex } from './search.js';

export function vitePress(config: Config, vite: ResolvedConfig): Generator {
  const press = () => (vite as ResolvedConfig & { vitepress: VitePress }).vitepress;
  return {
    sourcePages(isWanted) {
      watchPages(press());
      const diagnostics: Diagnostic[] = [];
      return {
        ...pressBuilt(vite, press()),
        pages: pagesOf(config, press(), diagnostics, isWanted),
        diagnostics,
      };
    },
    // By now other plugins have wrapped the generator's hooks, so ours come last.
    buildStart() {
      joinVitePress(config, vite, press());
      watchPages(press());
      guardClientOutput(vite);
    },
    noteSearchIndex: (id, code) => noteSearchIndex(press(), id, code),
    renderChunk: (chunk) => filterSearchChunk(config, press(), chunk),
  };
}
