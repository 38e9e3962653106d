// A driver builds one host's site from the same description, for test/hosts/every-host.test.ts. Each file in
// drivers/ exports a list of them as its default:
//
//   name, toolchain  The host, and its install from toolchains.ts.
//   files(site)      The project's files. `site.pages` is Markdown by name, such as `index` or `blog/a`. `site.head` is
//                    markup for every page's head, and `site.copied` are files to publish as they are. `site.options` is
//                    the source of crawlmark's options, or undefined for a site without crawlmark.
//   run(project)     Builds, and gives { status, log, codes }.
//   dev              The command of its dev server, if that shows tags.
//   folder           The folder of the built pages.
//   fileOf(name), pathOf(name), sourceOf(name)
//                    A page's built file, its address, and its source as messages name it.
//   isHydrated       An expression that holds in the browser once the page's scripts have run. Absent if it has none.
//   notices          Codes that a sound site of this host gets.
//   extraPaths       What the host adds to the sitemap by itself.
import { toolchains } from './toolchains.js';

export const driversOf = (host, driver) =>
  toolchains(host).map((toolchain) => ({ name: toolchain.name, toolchain, ...driver }));

export const renamed = (files, nameOf) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [nameOf(name), content]));

/** `a.html`, served as `/a` or as it is. */
export const asFiles = (ending = '') => ({
  fileOf: (name) => `${name}.html`,
  pathOf: (name) => (name === 'index' ? '/' : `/${name}${ending}`),
});

/** `a/index.html`, served as `/a/`. */
export const asFolders = {
  fileOf: (name) => (name === 'index' ? 'index.html' : `${name}/index.html`),
  pathOf: (name) => (name === 'index' ? '/' : `/${name}/`),
};

/** An entry for a list of plugins. */
export const pluginCall = (options) => (options === undefined ? '' : `crawlmark(${options})`);
