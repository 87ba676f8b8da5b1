import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf, OperatorError } from '../errors.ts';
import type { GameOptions } from '../rules/game/settings.ts';
import { parseWhole } from '../rules/input/guess.ts';

export const USAGE = `guess-bot: guess the number, on Discord

  guess-bot                          run the bot
  guess-bot sandbox --web [--port N] try the bot in a browser, with no token
  guess-bot sandbox                  the same in this terminal, or from a script
  guess-bot play [--min N] [--max N] [--lives N] [--difficulty D]
                                     play in this terminal; D is easy, normal, hard, endless or liar
  guess-bot doctor                   show the settings, and check everything that a start needs
  guess-bot systemd                  print a service that keeps the bot running, on Linux
  guess-bot backup FILE [--from DB]  save all data, even while the bot runs; DB is another SQLite file
  guess-bot restore FILE [--force]   load a backup; --force overwrites data that is there
  guess-bot hand-over                give the data to the Discord application of DISCORD_TOKEN

Settings come from the environment or .env; .env.example describes them.`;

type Invocation =
  | { job: 'serve' | 'doctor' | 'systemd' | 'hand-over' | 'help' | 'version' }
  | { job: 'sandbox'; web: boolean; port?: number }
  | { job: 'play'; options: GameOptions }
  | { job: 'backup'; file: string; from?: string }
  | { job: 'restore'; file: string; force: boolean };

const misuse = (problem: string): OperatorError => new OperatorError(`${problem}: see guess-bot --help.`);

function parsePlay(args: string[]): GameOptions {
  const text = { type: 'string' } as const;
  // parseArgs takes the -5 of `--min -5` for a flag, unless they are joined.
  const joined = args
    .join('\0')
    .replace(/(--\w+)\0(?=-\d)/g, '$1=')
    .split('\0')
    .filter(Boolean);
  const { values } = parseArgs({
    args: joined,
    options: { min: text, max: text, lives: text, difficulty: text },
  });
  const [min, max, lives] = [values.min, values.max, values.lives].map((given) =>
    given === undefined ? given : parseWhole(given),
  );
  return { min, max, lives, difficulty: values.difficulty?.toLowerCase() };
}

function parseJob(job: string, args: string[]): Invocation {
  if (job === 'play') return { job, options: parsePlay(args) };
  if (job === 'sandbox') {
    const { web = false, port } = parseArgs({
      args,
      options: { web: { type: 'boolean' }, port: { type: 'string' } },
    }).values;
    if (port !== undefined && !(web && /^\d+$/.test(port) && Number(port) < 2 ** 16))
      throw misuse('--port takes a number up to 65535, and goes with --web');
    return { job, web, port: port === undefined ? port : Number(port) };
  }
  if (job === 'doctor' || job === 'systemd' || job === 'hand-over') {
    parseArgs({ args });
    return { job };
  }
  if (job !== 'backup' && job !== 'restore') throw misuse(`There is no command ${job}`);
  const options: ParseArgsConfig['options'] =
    job === 'restore' ? { force: { type: 'boolean' } } : { from: { type: 'string' } };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file] = positionals;
  if (!file || positionals.length > 1)
    throw misuse(`Name one file to ${job === 'backup' ? 'back up to' : 'restore from'}`);
  return job === 'backup'
    ? { job, file, from: values.from?.toString() }
    : { job, file, force: 'force' in values };
}

export function parseInvocation([job, ...args]: string[]): Invocation {
  if (job === undefined) return { job: 'serve' };
  if (job === 'help' || [job, ...args].some((arg) => arg === '--help' || arg === '-h'))
    return { job: 'help' };
  if (job === '--version') return { job: 'version' };
  try {
    return parseJob(job, args);
  } catch (error) {
    throw error instanceof OperatorError ? error : misuse(messageOf(error).split(/\.\s/)[0] ?? '');
  }
}
