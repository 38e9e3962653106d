import { readFileSync } from 'node:fs';
import explanationStyle from '../browser/explanation.css?raw';
import style from './app/report.css?raw';
import template from './app/report.html?raw';
import type { ReportData } from './rows.js';

/** One HTML file that needs nothing else. */
export function reportPage(data: ReportData): string {
  const parts: Record<string, string> = {
    style: `<style>${explanationStyle}${style}</style>`,
    // With no `<` in it, no text of a page can end the element.
    data: `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
    // This module is built into a file beside that folder.
    script: `<script type="module">${readFileSync(new URL('browser/report.js', import.meta.url), 'utf8')}</script>`,
  };
  return template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name] ?? '');
}
