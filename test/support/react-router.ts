import { docExample } from './docs.js';
import { pluginCall } from './driver.js';

export const ROUTER_BUILD = ['react-router', 'build'];

/** The docs' config, with crawlmark last or first. */
export function routerConfig(options, isFirst = false) {
  const config = docExample('docs/react-router.md', 'vite.config.js').replace(/crawlmark\(.*/, '');
  const call = options === undefined ? '' : `${pluginCall(options)},`;
  return isFirst
    ? config.replace('plugins: [', () => `plugins: [${call}`)
    : config.replace('reactRouter(),', () => `reactRouter(), ${call}`);
}

export const routerRoot = (head = '') => `import { useEffect } from 'react';
import { Links, Meta, Outlet, Scripts } from 'react-router';
export function Layout({ children }) {
  useEffect(() => void (window.hydrated = true));
  return (
    <html lang="en">
      <head><meta charSet="utf-8" /><title>A site</title>${head.replace(/>$/, ' />')}<Meta /><Links /></head>
      <body>{children}<Scripts /></body>
    </html>
  );
}
export default function App() {
  return <Outlet />;
}`;
