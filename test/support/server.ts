import { createHash } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { registry } from '../../commands/index.ts';
import { createLog } from '../../src/discord/log.ts';
import { parseDuration } from '../../src/rules/input/duration.ts';
import { inProcessBot } from '../../src/sandbox/harness.ts';
import { LANGUAGES } from '../../src/views/languages.ts';
import { copyTemplate, newDatabase } from './databases.ts';
import { openDiscord } from './guild.ts';

// The bot reads every translation at each start, so as to keep none in memory. Tests start it hundreds of times.
for (const language of Object.values(LANGUAGES)) {
  const catalogue = language.read();
  language.read = () => catalogue;
}

/** A Wednesday, far from any midnight. */
const USUAL_START = '2027-03-10T12:00:00Z';

const withoutWords = (definition) => JSON.parse(JSON.stringify(definition));
const groups = new Map();
const inEnglish = ({ definition, group, ...rest }) => ({
  ...rest,
  definition: withoutWords(definition),
  group: group && (groups.get(group) ?? groups.set(group, withoutWords(group)).get(group)),
});

/** Registering the commands in every language is most of a start, so only tests that ask for it do. */
const ENGLISH_REGISTRY = {
  ...registry,
  commands: registry.commands.map((command) => ({
    ...command,
    words: undefined,
    subcommands: command.subcommands.map(inEnglish),
  })),
  plainCommands: registry.plainCommands.map(inEnglish),
};

/**
 * The real commands, engine, store and discord.js client on the loopback Discord, with loaded dice
 * and a clock that moves only when told to. On a `realistic` Discord the clock also runs by itself.
 * With `started: false`, the test sets its scene and then calls `start` or `launch`.
 */
export async function server({
  secret = 8,
  lieTurn = 1,
  at = USUAL_START,
  database = 'sqlite',
  clockFastBy = 0,
  realistic = false,
  ticking = Boolean(realistic),
  started = true,
  translatesCommands = false,
  onFinished = onTestFinished,
  ...settings
} = {}) {
  const time = Date.parse(at);
  const began = performance.now();
  const now = () => (ticking ? time + Math.floor(performance.now() - began) : time);
  const url = await newDatabase(database, onFinished);
  if (started && database === 'sqlite') await copyTemplate(url);
  const scene = await openDiscord(now, onFinished, realistic);
  const { clock } = scene;
  clock.aheadOfDiscord = clockFastBy;
  const logged = [];
  let salts = 0;
  const dice = {
    secret: ({ min, max }) => Math.min(Math.max(scene.secret, min), max),
    lieTurn: () => scene.lieTurn,
    // The same in every run, since they decide lots and puzzles.
    salt: () => createHash('md5').update(`${salts++}`).digest('hex'),
  };
  const bot = inProcessBot(scene, {
    ...settings,
    databaseUrl: url,
    registry: translatesCommands ? registry : ENGLISH_REGISTRY,
    dice,
    log: createLog('trace', { write: (line) => logged.push(line) }),
    onFault: (fault) => logged.push(JSON.stringify({ level: 'error', msg: fault.message })),
  });
  const { stop } = bot;

  /** Starts the bot, and does not wait for it to be ready. */
  async function launch(changes) {
    Object.assign(scene, await bot.launch(changes));
    scene.services.playableSince = () => 0;
  }

  async function start(changes) {
    await launch(changes);
    await scene.bot.ready;
  }

  Object.assign(scene, {
    secret,
    lieTurn,
    url,
    logged,
    now: clock.now,
    launch,
    start,
    stop,
    expectsErrors: false,
    restart: (changes) => stop().then(() => start(changes)),
    /** Moves the clock, and does nothing else. */
    jump(duration) {
      clock.skipped += parseDuration(duration);
    },
    /** Steps the bot's clock, while Discord's runs on. */
    stepClock(milliseconds) {
      clock.skipped += milliseconds;
      clock.aheadOfDiscord += milliseconds;
    },
    /** Makes what `send` sends as if Discord had made it this long ago. */
    madeAgo(milliseconds, send) {
      clock.aheadOfDiscord += milliseconds;
      const sent = send();
      clock.aheadOfDiscord -= milliseconds;
      return sent;
    },
    async skip(...durations) {
      await bot.catchUp();
      for (const duration of durations) {
        scene.jump(duration);
        await bot.catchUp();
      }
    },
  });
  if (started) await start();
  onFinished(async () => {
    await stop();
    if (!scene.expectsErrors)
      expect(logged.filter((line) => line.includes('"level":"error"')).join()).toBe('');
  });
  return scene;
}

/** Plays the default game, whose secret must be 8: a win in one guess, or a loss. */
export const wins = (member) => member.says('/guess start').then(() => member.guesses(8));

export const loses = (member) => member.says('/guess start').then(() => member.guesses(1, 2, 3, 4, 5));

export const forgets = (member) => member.says('/guess forget').then(() => member.presses('Delete my data'));

export const withText = (texts, part) => texts.filter((text) => text.includes(part));
