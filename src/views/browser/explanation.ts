// `why` and diagnostics as elements, for the report and the toolbar.
import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import { decidingLine, type Explanation, flagLines, leftLines, questionsOf } from '../why.js';
import { element } from './element.js';

export const showAnswer = (yes: boolean): HTMLElement =>
  element('span', { className: `answer ${yes ? 'yes' : 'no'}` }, yes ? 'Yes' : 'No');

export function showExplanation(explanation: Explanation): HTMLElement {
  const { source, file, robots } = explanation;
  const row = (term: string, ...content: (Node | string | undefined)[]) => [
    element('dt', {}, term),
    element('dd', {}, ...content),
  ];
  const code = (text?: string) => (text ? element('code', {}, text) : undefined);
  const lines = (texts: string[]) => texts.map((text) => element('div', {}, text));
  const [flags, left] = [flagLines(explanation), leftLines(explanation)];
  return element(
    'dl',
    { className: 'explanation' },
    ...questionsOf(explanation).flatMap(([question, answer]) =>
      row(question, showAnswer(answer.yes), ` ${answer.because}`, code(decidingLine(answer))),
    ),
    ...(flags.length + left.length > 0 ? row('Flags', ...lines([...flags, ...left])) : []),
    ...(robots.length > 0 ? row('Robots tag', robots.join(', ')) : []),
    ...(source ? row('Source', source) : file ? row('File', file) : []),
  );
}

export function showDiagnostic({ severity, file, line, text, message, fix, code }: Diagnostic): HTMLElement {
  return element(
    'li',
    { className: `diagnostic ${severity}` },
    element(
      'p',
      { className: 'place' },
      element('b', {}, severity),
      ` ${code}`,
      file && ` · ${file}${line ? `:${line}` : ''}`,
    ),
    element('p', {}, message),
    text && element('code', {}, text.slice(0, 200)),
    element('p', { className: 'fix' }, fix),
  );
}
