// npm run render [language] [picture…]: plays the real bot, and draws what it sends as a phone would show it, into
// reports/render/, with each card's height. It needs Chromium, on the PATH or named by CHROMIUM.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'tsup';
import { registry } from '../commands/index.ts';
import { fairDice } from '../src/engine/services.ts';
import type { Range } from '../src/rules/range.ts';
import { openSandbox } from '../src/sandbox/session.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { en } from '../src/views/locales/en.ts';
import { formHtml, messageHtml, pageHtml } from './lib/discord-html.ts';

const NARROW_BUTTONS = `for (const { shadowRoot } of document.querySelectorAll('discord-button'))
  shadowRoot.querySelector('button').style.cssText = 'min-width: 24px; padding: 2px 12px'`;
const HEIGHTS = `[...document.querySelectorAll('discord-message')].map((card) => card.offsetHeight)`;
/** A phone's screen, at 410 px wide. */
const TALLEST = 650;
const guesses = (...numbers: number[]): string => numbers.map((number) => `/guess n ${number}`).join('; ');
const from = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => first + index);
const halving = (min: number, max: number, secret: number): number[] => {
  const guess = Math.floor((min + max) / 2);
  if (guess === secret) return [guess];
  return [guess, ...(guess > secret ? halving(min, guess - 1, secret) : halving(guess + 1, max, secret))];
};

const LONG_NAMES = [
  'Wolfgang Amadeus Mozart',
  'Мария Склодовская',
  '紫式部',
  'Al',
  'WWWWWWWWWWWWWWWWWWWWWWWW',
  'ليلى',
];
const joining = (names: string[]): string => names.map((name) => `as ${name}; press Join`).join('; ');

/** The secret is always 13, or 37 in a wider range; the liar lies on the third guess. */
const secretIn = ({ min, max }: Range): number => Math.min(Math.max(max > 20 ? 37 : 13, min), max);

/** Pictures, each a row of screens. A screen is sandbox lines; what the bot says to one marked `!` is shown. */
const PICTURES: Record<string, string[]> = {
  cover: [
    `as Grace; /guess start; ${guesses(10, 15, 12, 13)}; as Linus; /guess start; ${guesses(10, 16, 13)}; as Ada; /guess start; press 10; !press 16`,
    '!press 13',
    '!/guess daily',
    'press 13; as Linus; !/guess help; as Ada',
  ],
  together: [
    'as Grace; in #arena; /guess duel Linus; as Linus; press Accept; press 10; as Grace; press 16; press Truth; as Linus; !press Truth',
    'press 11; as Grace; press 13; as ada; in #track; /tournament start rounds:2; skip 35s; as Ada; /guess n 37; skip 10s; as Linus; !press 500',
    'as ada; /tournament end; in #hunt; /guess-admin channel open role:finder; as Grace; /guess n 500; as Linus; /guess n 100; as Ada; !/guess n 37',
  ],
  manager: [
    'as ada; in #mods; /guess-admin settings timezone:UTC; /guess-admin daily start; !/guess-admin panel',
    '!press panel.add.schedule',
    'channel = track; when = fri 20:00; ping = players; prize = champion; !send',
    'press Stop; press Stop; /guess-admin daily stop; in #hunt; /guess-admin channel close; skip 5s; in #general; as Ada',
  ],
  solo: [
    '!/guess start',
    'press 10; !press Give up',
    `press Keep playing; ${guesses(1, 2, 3)}; !/guess n 20; !/guess n 3`,
    '!/guess start max:1000000 lives:0; /guess exit; /guess help; !press Rules',
  ],
  home: [
    '!/guess help; !press Duel',
    '!/guess stats',
    '!/guess leaderboard; /guess help; !choose help.more.custom; close',
    'as ada; !/guess help; !/guess-admin reset',
  ],
  liar: [
    '!/guess start difficulty:liar',
    `${guesses(50, 25, 40, 45, 42, 30)}; !/guess n 35`,
    '!/guess n 37',
    '!press Review',
  ],
  daily: [
    'as ada; in #daily; !/guess-admin daily start time:00:00; as Grace; !/guess daily',
    'skip 40s; press 7; !press 13; !press Share',
    "!press Today's table",
    'as Linus; /guess daily; skip 1m; press 13; !skip 1d; !press Remind me',
  ],
  race: [
    'as ada; in #race; /tournament start rounds:2 prize:champion; as Linus; press Join; as Grace; press Join; !skip 5s; !press Join',
    '!skip 30s',
    'as Linus; /guess n 20; as Ada; !/guess n 37; skip 10s; as Grace; !press 500',
    '!press Proof; !/guess n 37',
  ],
  golf: [
    'as ada; in #golf; !/tournament start format:golf rounds:2',
    '!press Join; press 50; !/guess n 37',
    'in #gift; !/tournament start format:closest; !/guess n 4000',
    'as Grace; /guess n 99; skip 1h; !/tournament standings; !press Proof',
  ],
  channel: [
    'as ada; in #numbers; !/guess-admin channel open role:finder cooldown:5',
    'as Grace; !/guess n 500; as Linus; /guess n 100; as Ada; press Type a number; !20',
    'as ada; !say 37; !skip 5s',
    `in #clues; /guess-admin channel open hints:clues; ${guesses(...from(100, 9))}; !/guess n 5; !press Proof; !/guess-admin channel close`,
  ],
  schedule: [
    'in #friday; !/tournament schedule when:"in 2 hours" repeat:weekly ping:players rounds:2 scoring:shared; in #prizes; /tournament schedule when:"in 3 days" format:closest prize:champion reward:"1 month of Nitro"; !/tournament upcoming',
    'in #friday; !skip 105m; skip 15m; as Linus; /guess n 100; as Grace; /guess n 500; /guess n 50',
    'as Ada; !/guess n 37',
    'skip 6s; !/guess n 37',
  ],
  giveaway: [
    'as ada; in #nitro; !/giveaway reward:"1 month of Nitro" prize:champion winners:2 ping:players',
    'as Grace; !press Enter; !40; !/guess n 41',
    'as Linus; /guess n 50; as Ada; /guess n 900; as ada; !/tournament end award:true; !skip 5s',
    '!/tournament reroll player:Linus; !skip 5s',
  ],
  season: [
    'in #season; !/guess-admin season start length:week role:champion',
    `in #general; ${LONG_NAMES.concat('Grace', 'Linus', 'Ada', 'Alan', 'Hedy')
      .map((name) => `as ${name}; /guess start; ${guesses(10, 13)}`)
      .join('; ')}; !skip 1m`,
    'as ada; !/guess-admin season end',
    '!/guess leaderboard period:last-season',
  ],
  panel: [
    'as ada; in #log; /guess-admin settings log_channel:log; in #mods; !/guess-admin panel',
    '!press panel.add.schedule',
    'channel = friday; when = fri 20:00; ping = players; prize = champion; !send',
    '!press Edit; close; !press Stop',
  ],
  settings: [
    '!/guess-admin panel',
    '!press Settings',
    '!press More; close; press Back; !press Players',
    '!press Adjust points; player = Grace; points = 50; reason = A round was miscounted; !send',
  ],
  duel: [
    'as Grace; in #duels; !/guess duel Linus; as Linus; in #open; as Ada; !/guess duel; /guess exit',
    'in #duels; as Linus; !press Accept; !press 10',
    'as Grace; !press 16',
    'press Lie; as Linus; press Truth; press 5; as Grace; press 8; press Truth; as Linus; !press Truth; !press Resign; press Keep playing',
  ],
  bluff: [
    'press 12; as Grace; !press 13',
    'in #practice; !/guess duel guess-bot; press 10; !press Truth',
    '/guess exit; !/guess leaderboard by:rating',
    '!/guess stats',
  ],
  knockout: [
    `as ada; in #cup; !/tournament start format:knockout prize:champion; ${joining(LONG_NAMES.slice(0, 5))}; !skip 5s`,
    'as ada; !press Begin; !skip 3s',
    `as ${LONG_NAMES[4]}; /guess n 13; !skip 4m`,
  ],
  brackets: [2, 32].map((size) => {
    const names = from(0, size).map((seed) => `${LONG_NAMES[seed % LONG_NAMES.length]} ${seed}`);
    const play = `as ${names.at(-1)}; /guess n 13; skip 2m; !/tournament standings; as ada; /tournament end`;
    return `as ada; in #cup${size}; /tournament start format:knockout; ${joining(names)}; as ada; press Begin; skip 30s; ${play}`;
  }),
  reviews: [
    `in #general; /guess start max:2; ${guesses(1, 2)}; !press Review; /guess start min:-50 max:-10; ${guesses(-10)}; !press Review`,
    `/guess start min:-1000000000 max:1000000000; ${guesses(...halving(-1e9, 1e9, 37))}; !press Review`,
    `/guess start min:-470 max:1000 lives:0; ${guesses(...from(-470, 499), 37)}; !press Review`,
  ],
};

const [language = 'en', ...wanted] = process.argv.slice(2);
const output = `reports/render/${language}`;
const words: Record<string, string> = LANGUAGES[language]?.read() ?? en;

/** The scripts name each button in English, and anything else that is pressed or chosen by its key. */
function translated(line: string): string {
  const [, verb, name = ''] = /^(press|choose) (.+)$/.exec(line) ?? [];
  const [key = name] =
    Object.entries(en).find(([one, label]) => one.startsWith('button.') && label === name) ?? [];
  return words[key] ? `${verb} ${words[key]}` : line;
}

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-render-'));
const dice = { ...fairDice, secret: secretIn, lieTurn: () => 3 };
const { session, state, close } = await openSandbox({
  registry,
  dataFolder: folder,
  now: Date.now,
  dice,
  print: () => {},
});

async function screenOf(script: string): Promise<string[]> {
  const shown = new Map<string, string>();
  for (const line of script.split('; ')) {
    for (const event of line.startsWith('!') ? (['posted', 'edited'] as const) : []) {
      state.events.on(event, (message) => shown.set(message.id, messageHtml(message, state)));
    }
    if (!session.openForm()) await session.take(`language ${language}`);
    await session.take(translated(line.replace(/^!/, '')));
    state.events.removeAllListeners();
    const form = session.openForm();
    if (form && line.startsWith('!')) shown.set(form.custom_id, formHtml(form, state));
  }
  return [...shown.values()];
}

const elements = fileURLToPath(import.meta.resolve('@skyra/discord-components-core'));
await build({
  config: false,
  entry: { elements },
  format: 'iife',
  platform: 'browser',
  outDir: folder,
  silent: true,
});
const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim();
state.channelLimit = null;
const browser = await chromium.launch({ executablePath });
mkdirSync(output, { recursive: true });

const tooTall: string[] = [];
for (const [name, scripts] of Object.entries(PICTURES)) {
  const screens = [];
  for (const script of scripts) screens.push(await screenOf(script));
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  let heights: number[] = [];
  for (const theme of ['dark', 'light'] as const) {
    const page = await browser.newPage({
      deviceScaleFactor: 1.5,
      viewport: { width: 1700, height: 800 },
      offline: true,
    });
    await page.setContent(
      pageHtml(
        screens.filter((screen) => screen.length > 0),
        theme,
      ),
    );
    await page.addScriptTag({ content: readFileSync(join(folder, 'elements.global.js'), 'utf8') });
    // The library's buttons are half as wide again as those on a phone, where five fit a row.
    await page.evaluate(NARROW_BUTTONS);
    await page.locator('main').screenshot({ path: `${output}/${name}-${theme}.png`, omitBackground: true });
    heights = await page.evaluate(HEIGHTS);
    await page.close();
  }
  console.log(`${output}/${name}-{dark,light}.png: ${heights.join(', ')} px`);
  if (Math.max(...heights) > TALLEST) tooTall.push(name);
}

await Promise.all([browser.close(), close()]);
rmSync(folder, { recursive: true });
if (tooTall.length > 0) throw new Error(`A card is over ${TALLEST} px in: ${tooTall.join(', ')}.`);
