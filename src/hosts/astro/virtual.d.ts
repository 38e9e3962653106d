declare module 'virtual:crawlmark' {
  type Manifest = import('./bridge.js').Manifest;
  export default function loadManifest(): Manifest | Promise<Manifest>;
}
