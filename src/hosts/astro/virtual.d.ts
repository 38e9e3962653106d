declare module 'virtual:crawlmark' {
  const manifest: import('./bridge.js').Manifest;
  export default manifest;
}
