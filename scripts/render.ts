// npm run render [language] [picture…]: plays the real bot, and draws what it sends on the sandbox's page at a phone's
// width, into reports/render/, with each card's height. It needs Chromium, on the PATH or named by CHROMIUM, and the
// fonts Noto Color Emoji and Noto Sans CJK (on Debian, fonts-noto-color-emoji and fonts-noto-cjk).
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { WebSocketRoute } from 'playwright-core';
import { registry } from '../commands/index.ts';
import { fairDice } from '../src/engine/services.ts';
import type { Range } from '../src/rules/range.ts';
import type { Form } from '../src/sandbox/loopback/forms.ts';
import type { Posted } from '../src/sandbox/loopback/model.ts';
import { openSandbox } from '../src/sandbox/sandbox.ts';
import { createSession } from '../src/sandbox/session.ts';
import type { ChatMessage, Update } from '../src/sandbox/web/protocol.ts';
import { servePage } from '../src/sandbox/web/server.ts';
import { chatMessageOf, sceneOf } from '../src/sandbox/web/tab.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { en } from '../src/views/locales/en.ts';
import { launchChromium } from './lib/browser.ts';

const HEIGHTS = `[...document.querySelectorAll('article')].map((card) => card.offsetHeight)`;
const SHOWN = `[...document.querySelectorAll('article, dialog')].map((one) => one.outerHTML).join('')`;
const SIDE_BY_SIDE = `body { display: inline-flex; gap: 8px; height: auto; background: none }
  section { width: 410px; padding: 8px 0; border-radius: 12px; background: var(--page) }
  dialog { position: static; width: 386px; margin: 8px auto }`;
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

const beats = (winner: string, loser: string): string =>
  `as ${loser}; as ${winner}; /guess duel ${loser}; as ${loser}; press Accept; /guess n 1; as ${winner}; /guess n 13`;

/** The secret is always 13, or 37 in a wider range; the liar lies on the third guess. */
const secretIn = ({ min, max }: Range): number => Math.min(Math.max(max > 20 ? 37 : 13, min), max);

/** Pictures, each a row of screens. A screen is sandbox lines; what the bot says to one marked `!` is shown. */
const PICTURES: Record<string, string[]> = {
  cover: [
    `as Grace; /guess start; ${guesses(10, 15, 12, 13)}; as Linus; /guess start; ${guesses(10, 16, 13)}; as Ada; /guess start; press 10; !press 16`,
    '!press 13',
    '/guess daily; !press 7',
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
  several: [
    'as ada; in #gifts; /giveaway Cake; /giveaway "A signed copy of the rules"; as Grace; !/guess n 40; /guess n 40; !choose Cake',
    'as ada; /guess-admin panel; !choose 1.; !press option.repeat',
    '!weekly; press Stop; press Stop; in #old; /guess-admin channel open; skip 5s; /guess-admin panel; choose 1.; press Move; !games; !skip 5s',
    'in #games; /guess-admin channel close; in #gifts; /tournament end; !choose Cake; press Stop; /tournament end award:false; in #general; as Ada',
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
  ratings: [
    `in #rated; ${['Grace', 'Ada', 'Alan'].map((name) => beats('Linus', name)).join('; ')}; ${from(0, 5)
      .map(() => `${beats('Hedy', 'Alan')}; skip 7d`)
      .join(
        '; ',
      )}; ${['Ada', 'Alan', 'Linus'].map((name) => beats('Grace', name)).join('; ')}; as Hedy; !/guess leaderboard by:rating`,
    '!/guess stats',
    'as Grace; /guess duel Ada; as Ada; press Accept; !skip 2m',
  ],
  sunday: ['skip to Sunday; !/guess daily', 'press 2; !press 3', '!press 4; !press Share'],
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
  if (line === 'skip to Sunday') return `skip ${7 - new Date(state.now()).getUTCDay()}d`;
  const [, verb, name = ''] = /^(press|choose) (.+)$/.exec(line) ?? [];
  const [key = name] =
    Object.entries(en).find(([one, label]) => one.startsWith('button.') && label === name) ?? [];
  return words[key] ? `${verb} ${words[key]}` : line;
}

const folder = mkdtempSync(join(tmpdir(), 'guess-bot-render-'));
const dice = { ...fairDice, secret: secretIn, lieTurn: () => 3 };
const sandbox = await openSandbox({ registry, dataFolder: folder, now: Date.now, dice });
const session = createSession(sandbox, () => {});
const { state } = sandbox.discord;
state.channelLimit = null;
const browser = await launchChromium();
const page = await browser.newPage({
  deviceScaleFactor: 1.5,
  viewport: { width: 1700, height: 800 },
  bypassCSP: true,
});
const gallery = await browser.newPage({
  deviceScaleFactor: 1.5,
  viewport: { width: 1700, height: 800 },
  bypassCSP: true,
});
const address = await servePage(sandbox, 'dist/page', 0);
// The page is told what to show from here, since a picture has each card as it was at one moment.
const socket = await new Promise<WebSocketRoute>((resolve) => {
  page.routeWebSocket(/./, (route) => route.onMessage(() => resolve(route))).then(() => page.goto(address));
});
await gallery.goto(`${address}style.css`);

function asItIsNow(message: Posted): ChatMessage {
  const shown = structuredClone(chatMessageOf(message, sandbox.admin));
  const files = shown.files.map((file, index) => ({
    ...file,
    url: `data:image/png;base64,${message.files[index]?.data.toString('base64')}`,
  }));
  return { ...shown, files, mentionsMe: false };
}

/** Plays a screen's lines, and gives the page's HTML for what they showed. */
async function screenOf(script: string): Promise<string> {
  const shown = new Map<string, ChatMessage>();
  let form: Form | undefined;
  for (const line of script.split('; ')) {
    for (const event of line.startsWith('!') ? (['posted', 'edited'] as const) : [])
      state.events.on(event, (message) => shown.set(message.id, asItIsNow(message)));
    if (!session.openForm()) await session.take(`language ${language}`);
    await session.take(translated(line.replace(/^!/, '')));
    state.events.removeAllListeners();
    if (line.startsWith('!')) form = session.openForm() ?? form;
  }
  const scene = sceneOf(sandbox, { ...sandbox.admin, locale: language }, 'general');
  const update: Update = { scene, messages: [...shown.values()], form: form && { ...form, token: script } };
  socket.send(JSON.stringify(update));
  await page.waitForTimeout(60);
  await page.evaluate(
    `for (const input of document.querySelectorAll('dialog input')) input.setAttribute('value', input.value)`,
  );
  const html = await page.evaluate<string>(SHOWN);
  await page.keyboard.press('Escape');
  return html;
}

mkdirSync(output, { recursive: true });
const tooTall: string[] = [];
for (const [name, scripts] of Object.entries(PICTURES)) {
  let sections = '';
  for (const script of scripts)
    sections += await screenOf(script).then((html) => html && `<section>${html}</section>`);
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  await gallery.setContent(
    `<!doctype html><link rel="stylesheet" href="/style.css"><style>${SIDE_BY_SIDE}</style>${sections}`,
  );
  await gallery.evaluate('document.fonts.ready');
  for (const colorScheme of ['dark', 'light'] as const) {
    await gallery.emulateMedia({ colorScheme });
    await gallery
      .locator('body')
      .screenshot({ path: `${output}/${name}-${colorScheme}.png`, omitBackground: true });
  }
  const heights = await gallery.evaluate<number[]>(HEIGHTS);
  console.log(`${output}/${name}-{dark,light}.png: ${heights.join(', ')} px`);
  if (Math.max(...heights) > TALLEST) tooTall.push(name);
}

await Promise.all([browser.close(), sandbox.close()]);
rmSync(folder, { recursive: true });
if (tooTall.length > 0) console.error(`A card is over ${TALLEST} px in: ${tooTall.join(', ')}.`);
process.exit(tooTall.length > 0 ? 1 : 0);
