// What the plugin asks of the generator that it finds itself in. Each generator is a file that gives one of these.
import type { Rollup } from 'vite';
import type { Built } from '../../model/built.js';
import type { Program } from '../default-export.js';

/** Vite 5 has no environments. */
export type Context = Omit<Rollup.PluginContext, 'environment'> & {
  environment?: { name: string; config: { consumer: string } };
};

/** Lets a request for one page spare the reading of all others. */
export type IsWanted = (file: string) => boolean;

/** A Markdown file as the other plugins have compiled it. */
export interface Component {
  code: string;
  id: string;
  /** From the project's root. */
  file: string;
  parse(): Program;
}

/** Its methods, but for the first two, are called only in a build. */
export interface Generator {
  /** The fixed routes, from source files alone, with the files that a build would make of them. */
  sourcePages?(isWanted?: IsWanted): Built;
  /** Whether the site's own code answers for this file. */
  isEndpoint?(file: string): boolean;
  /** What `vite preview` serves: Vite's output folder, or the generator's own copies of the pages. */
  previews?: 'output' | 'copies';
  /** Gives an HTML entry without its frontmatter. */
  readEntry?(html: string, filename: string): string;
  /** Gives the code with which a component says, on the server, that it renders. */
  markComponent?(component: Component): string | undefined;
  /** Sees a module that holds a search index. */
  noteSearchIndex?(id: string, code: string): void;

  options?(input: Rollup.InputOptions): Rollup.InputOptions | undefined;
  buildStart?(context: Context, input: Rollup.NormalizedInputOptions): void;
  buildEnd?(context: Context): void;
  renderChunk?(chunk: Rollup.RenderedChunk): { code: string; map: { mappings: string } } | undefined;
  generateBundle?(context: Context, bundle: Rollup.OutputBundle): Promise<void>;
  writeBundle?(
    context: Context,
    output: Rollup.NormalizedOutputOptions,
    bundle: Rollup.OutputBundle,
  ): Promise<void>;
  closeBundle?(context: Context): Promise<void> | void;
  buildApp?(): Promise<void>;
}

/** vite-ssg finds its hooks in the Vite config, so they must stand there before the host is known. */
export interface SsgHooks {
  onBeforePageRender(route: string, template: string, context: unknown): unknown;
  onFinished(): unknown;
}

export interface SsgOptions extends Partial<SsgHooks> {
  dirStyle?: 'flat' | 'nested';
  htmlFileName?(file: string): string | undefined | Promise<string | undefined>;
}
