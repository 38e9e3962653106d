// Where pages are rendered in another thread or runtime, a comment in the page is the only way to the build.

export const MARKER = /<!--crawlmark-trace ([^<> ]*)-->/g;

export function marker(data: unknown): string {
  return `<!--crawlmark-trace ${encodeURIComponent(JSON.stringify(data))}-->`;
}
