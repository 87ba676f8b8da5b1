// npm run bench [-- NAME…]: runs the named benchmarks, or all, and prints a Markdown table.

import { cpus, totalmem } from 'node:os';
import { backup } from './backup.ts';
import { farStart, friday, midnight, openings, typing } from './crowds.ts';
import { entrants, puzzle, review } from './features.ts';
import { idle } from './idle.ts';
import { league } from './league.ts';
import { capacity, overload } from './load.ts';
import type { Finding } from './measure.ts';
import { memory } from './memory.ts';
import { migration, migrationOnPostgres, migrationWithPass } from './migration.ts';
import { owed } from './owed.ts';
import { page } from './page.ts';
import { panel } from './panel.ts';
import { fairness, races } from './races.ts';
import { scale } from './scale.ts';
import { draw, gameChannel, seasonEnd } from './servers.ts';
import { burst, taps, throughput } from './throughput.ts';

const BENCHMARKS: Record<string, () => Promise<Finding[]>> = {
  taps,
  capacity,
  overload,
  races,
  fairness,
  friday,
  midnight,
  'far-start': farStart,
  typing,
  openings,
  throughput,
  burst,
  scale,
  backup,
  migration,
  'migration-1.0': migrationWithPass,
  'migration-postgres': migrationOnPostgres,
  memory,
  entrants,
  channel: gameChannel,
  season: seasonEnd,
  draw,
  review,
  puzzle,
  panel,
  league,
  owed,
  idle,
  page,
};

const chosen = (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)).map((name) => {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(`There is no benchmark ${name}: choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  return benchmark;
});

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
console.log('| Measure | Result | Target | |\n|---|---|---|---|');
for (const benchmark of chosen) {
  for (const { measure, result, target = '', met } of await benchmark()) {
    console.log(
      `| ${measure} | ${result} | ${target} | ${met === undefined ? '' : met ? 'met' : '**missed**'} |`,
    );
  }
}
