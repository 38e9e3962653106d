import type { ResolvedConfig } from 'vite';
import type { Config } from '../../flags/config.js';
import type { Generator } from './generator.js';
import { guardClientOutput } from './host.js';
import { joinVitePress, type VitePress } from './vitepress.js';
import { filterSearchChunk, noteSearchIndex, watchPages } from './vitepress-search.js';

export function vitePress(config: Config, vite: ResolvedConfig): Generator {
  const press = () => (vite as ResolvedConfig & { vitepress: VitePress }).vitepress;
  return {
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
