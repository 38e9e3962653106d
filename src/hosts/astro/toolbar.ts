// Runs in the browser, inside Astro's dev toolbar.
import type { DevToolbarApp } from 'astro';
import { element } from '../../views/browser/element.js';
import explanationStyle from '../../views/browser/explanation.css?raw';
import { showDiagnostic, showExplanation } from '../../views/browser/explanation.js';
import { PAGE_ANSWER, type PageAnswer, REPORT } from '../dev-addresses.js';
import style from './toolbar.css?raw';

const LONGEST_WAIT_MS = 15_000;

async function askAboutPage(): Promise<PageAnswer> {
  const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
  // The server learns a page as it sends it, and the browser may have had this one from its cache.
  const page = await fetch(location.href, { headers: { Accept: 'text/html' }, cache: 'no-store', signal });
  await page.arrayBuffer();
  if (page.status >= 500) throw new Error(`The page answers with ${page.status}.`);
  const response = await fetch(`/${PAGE_ANSWER}?${new URLSearchParams({ path: location.pathname })}`, {
    signal,
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const showAnswer = ({ explanation, diagnostics, notes }: PageAnswer) => [
  element('h1', {}, explanation.path),
  ...notes.map((note) => element('p', { className: 'note' }, note)),
  showExplanation(explanation),
  element('ul', { className: 'diagnostics' }, ...diagnostics.map(showDiagnostic)),
  element('footer', {}, element('a', { href: `/${REPORT}`, target: '_blank' }, 'See every page')),
];

export default {
  init(canvas, app) {
    let isOpen = false;
    let lastAsked = 0;
    // A navigation with <ClientRouter /> empties the canvas, so all of it is drawn each time.
    const draw = (...content: HTMLElement[]) => {
      const frame = document.createElement('astro-dev-toolbar-window');
      frame.append(element('div', { className: 'panel', ariaLive: 'polite' }, ...content));
      canvas.replaceChildren(element('style', {}, explanationStyle + style), frame);
    };
    const showFailure = ({ message }: Error) => [
      element('p', { className: 'problem' }, `This page can't be checked. ${message}`),
      element('button', { onclick: ask }, 'Try again'),
    ];
    async function ask(): Promise<void> {
      const turn = ++lastAsked;
      if (!isOpen) return;
      draw(element('p', {}, 'Checking this page…'));
      const content = await askAboutPage().then(showAnswer, showFailure);
      if (turn === lastAsked) draw(...content);
    }
    app.onToggled(({ state }) => {
      isOpen = state;
      ask();
    });
    document.addEventListener('astro:page-load', ask);
  },
} satisfies DevToolbarApp;
