import { expect, onTestFinished } from 'vitest';
import { registry } from '../../commands/index.ts';
import { startBot } from '../../src/discord/bot.ts';
import { createLog } from '../../src/discord/log.ts';
import { fairDice } from '../../src/engine/services.ts';
import { parseDuration } from '../../src/rules/input/duration.ts';
import { openStore } from '../../src/store/store.ts';
import { newDatabase } from './databases.ts';
import { openDiscord } from './guild.ts';

/** A Wednesday, far from any midnight. */
const USUAL_START = '2027-03-10T12:00:00Z';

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
  onFinished = onTestFinished,
  ...settings
} = {}) {
  let time = Date.parse(at);
  const began = performance.now();
  const now = () => (ticking ? time + Math.floor(performance.now() - began) : time);
  const url = await newDatabase(database, onFinished);
  let ahead = clockFastBy;
  const scene = await openDiscord(() => now() - ahead, onFinished, realistic);
  const logged = [];
  const dice = {
    secret: ({ min, max }) => Math.min(Math.max(scene.secret, min), max),
    lieTurn: () => scene.lieTurn,
    salt: fairDice.salt,
  };

  /** Starts the bot, and does not wait for it to be ready. */
  async function launch(changes = {}) {
    const store = await openStore(url, { shards: 'auto' });
    scene.services = { store, now, dice, owns: () => true, playableSince: () => 0 };
    scene.bot = startBot({
      token: scene.discord.state.token,
      apiUrl: scene.discord.apiUrl,
      shards: 'auto',
      typedGuesses: false,
      commandScope: null,
      ...settings,
      ...changes,
      registry,
      services: scene.services,
      log: createLog('trace', { write: (line) => logged.push(line) }),
      onFault: (fault) => logged.push(JSON.stringify({ level: 'error', msg: fault.message })),
    });
  }

  async function start(changes) {
    await launch(changes);
    await scene.bot.ready;
  }

  async function stop() {
    await scene.bot?.stop();
    await scene.services?.store.close();
  }

  Object.assign(scene, {
    secret,
    lieTurn,
    url,
    logged,
    now,
    launch,
    start,
    stop,
    expectsErrors: false,
    restart: (changes) => stop().then(() => start(changes)),
    /** Moves the clock, and does nothing else. */
    jump(duration) {
      time += parseDuration(duration);
    },
    /** Steps the bot's clock, while Discord's runs on. */
    stepClock(milliseconds) {
      time += milliseconds;
      ahead += milliseconds;
    },
    /** Makes what `send` sends as if Discord had made it this long ago. */
    madeAgo(milliseconds, send) {
      ahead += milliseconds;
      const sent = send();
      ahead -= milliseconds;
      return sent;
    },
    async skip(...durations) {
      await scene.bot.catchUp();
      for (const duration of durations) {
        scene.jump(duration);
        await scene.bot.catchUp();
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
