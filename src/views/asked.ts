import type { Urls } from '../model/urls.js';

export const isAgentName = (agent: string): boolean => /^(\*$|[a-z_][\w./-]*$)/i.test(agent);

/** An address as people type it, as a link on this site; or what is wrong with it. */
export function readAsked(typed: string, urls: Urls): { link: string } | { problem: string } {
  const host = urls.origin && new URL(urls.origin).host;
  const link = host && `${typed}/`.startsWith(`${host}/`) ? `//${typed}` : typed;
  const resolved = urls.resolve(link);
  if (!resolved) return { problem: `"${typed}" is neither a URL nor a path. Give one such as /blog/hello/.` };
  if (!urls.origin || urls.pathOnSite(resolved.href)) return { link };
  const home = urls.origin + urls.base;
  return {
    problem: `"${typed}" is not below ${home}. Give an address such as ${home}${resolved.pathname.slice(1)}.`,
  };
}
