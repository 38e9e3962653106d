import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { contender, inTurns, measure, printRow, REPOSITORY, rounds } from './measure.mjs';

const LARGEST = 4;

export function verdict() {
  const dir = path.resolve(REPOSITORY, '../shared/data/robots-files');
  if (!fs.existsSync(dir)) return console.log('| verdict() is skipped: there is no ../shared/data | | | | |');
  const files = fs
    .globSync('*.txt', { cwd: dir })
    .map((name) => ({ name, size: fs.statSync(`${dir}/${name}`).size }))
    .sort((a, b) => b.size - a.size);
  for (const { name, size } of files.slice(0, LARGEST)) {
    const answers = new Set();
    const run = (who) => () => {
      const result = measure([contender('verdicts.mjs'), who, `${dir}/${name}`]);
      answers.add(/ALLOWED \d+/.exec(result.stdout)[0]);
      return result;
    };
    const { ours, peer } = inTurns(rounds(size), { ours: run('crawlmark'), peer: run('peer') });
    assert.equal(answers.size, 1, `The parsers disagree on ${name}.`);
    printRow(
      `Parse and 5,000 verdicts, ${name.slice(0, -4)} (${Math.ceil(size / 1024)} KiB)`,
      ours,
      peer,
      'spent',
    );
  }
}
