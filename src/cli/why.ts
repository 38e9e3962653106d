import { styleText } from 'node:util';
import { printable } from '../diagnostics/wording.js';
import { readPublished } from '../hosts/published.js';
import { recordOf } from '../model/record.js';
import { Urls } from '../model/urls.js';
import { isAgentName, readAsked } from '../views/asked.js';
import { decidingLine, explain, flagLines, leftLines, questionsOf } from '../views/why.js';
import { builtFolder } from './built-folder.js';
import { type Arguments, type Outcome, requireFolder, UsageError } from './command.js';

export async function run(given: Arguments): Promise<Outcome> {
  const { target, dir = builtFolder(), agent = 'Googlebot' } = given;
  requireFolder(dir, 'Build the site first, or name its folder with --dir.');
  if (!isAgentName(agent))
    throw new UsageError(`--agent must be one crawler's name, such as Googlebot, not "${agent}".`);
  const { model, folder } = await readPublished(dir, given);
  const asked = readAsked(target, new Urls(model.urls));
  if ('problem' in asked) throw new UsageError(asked.problem);

  const explanation = explain(model, asked.link, agent, recordOf('.', folder));
  const answers = questionsOf(explanation).flatMap(([question, answer]) => {
    const [word, line] = [
      styleText(answer.yes ? 'green' : 'red', answer.yes ? 'yes' : 'no '),
      decidingLine(answer),
    ];
    return [
      `${question.padEnd(16)}${word}  ${printable(answer.because)}`,
      ...(line ? [' '.repeat(21) + printable(line)] : []),
    ];
  });
  const lines = [
    styleText('bold', `${explanation.path} for ${agent}`),
    ...flagLines(explanation).map(printable),
    ...answers,
    ...leftLines(explanation),
  ];
  return { data: () => explanation, before: lines.join('\n') };
}
