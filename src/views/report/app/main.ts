// The report's script. It runs in the browser.
import { decodePath } from '../../../common/decode-path.js';
import { isAgentName, readAsked } from '../../asked.js';
import { element } from '../../browser/element.js';
import { showDiagnostic, showExplanation } from '../../browser/explanation.js';
import type { ReportData } from '../rows.js';
import { showOverview } from './overview.js';
import { byId, showInSteps } from './parts.js';
import { openSite } from './site.js';
import { startTable } from './table.js';

const WARNINGS_AT_ONCE = 10;
const SEVERITIES = ['error', 'warning', 'notice'];

const data: ReportData = JSON.parse(byId('data').textContent);
const site = openSite(data);
const root = decodePath(site.urls.base);
const note = (text: string) => element('p', { className: 'note' }, text);

if (site.urls.origin) {
  byId('site').textContent = `${new URL(site.urls.origin).host}${root.slice(0, -1)}`;
  document.title = `${byId('site').textContent} · ${document.title}`;
}
byId('notes').append(...data.notes.map(note));

const showTable = startTable(site, root);
function openFolder(folder: string): void {
  showOverview(site, root, folder, openFolder);
  showTable(folder);
}
openFolder(root);

const bySeverity = SEVERITIES.flatMap((severity) =>
  data.diagnostics.filter((one) => one.severity === severity),
);
showInSteps('warnings', bySeverity, WARNINGS_AT_ONCE, showDiagnostic);
if (bySeverity.length === 0) byId('warnings').append(element('li', {}, 'No mistakes found.'));

function answer(typed: string, agent: string): HTMLElement[] {
  const asked = readAsked(typed || site.urls.base, site.urls);
  if ('problem' in asked) return [element('h3', {}, asked.problem)];
  if (!isAgentName(agent)) return [element('h3', {}, "Give one crawler's name, such as Googlebot.")];
  const explanation = site.explain(asked.link, agent);
  return [element('h3', {}, `${explanation.path} for ${agent}`), showExplanation(explanation)];
}

byId('ask').onsubmit = (event) => {
  event.preventDefault();
  const [url = '', agent] = ['url', 'agent'].map((id) => byId<HTMLInputElement>(id).value.trim());
  byId('answer').replaceChildren(...answer(url, agent || 'Googlebot'));
};
