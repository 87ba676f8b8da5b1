import { expect, test } from 'vitest';
import { labelsOf, textOf } from '../support/guild.ts';
import { addPseudoLanguage } from '../support/pseudo-language.ts';
import { server } from '../support/server.ts';

const SCRIPTS = {
  en: /[a-z]/i,
  uk: /\p{Script=Cyrillic}/u,
  el: /\p{Script=Greek}/u,
  'zh-TW': /\p{Script=Han}/u,
};
/** Mentions, what is typed, and a proof's digits are the same in every language. */
const NOT_WORDS = /<[^>]+>|```[^`]+```|`[^`]+`|sha256|[0-9a-f]{32,}/g;

const wordsOf = (message) =>
  [
    textOf(message),
    ...message.embeds.flatMap(({ fields = [] }) => fields.map(({ name }) => name)),
    ...labelsOf(message),
    ...message.files.map(({ description }) => description),
  ].join('\n');

const languagesIn = (text) =>
  Object.keys(SCRIPTS).filter((language) => SCRIPTS[language].test(text.replace(NOT_WORDS, '')));

/** Their names are digits, which belong to no language. */
function speaker(scene, locale, name, isAdmin = false) {
  const member = isAdmin ? scene.admin(name) : scene.member(name);
  member.person.locale = locale;
  return member;
}

/** Presses the button whose id starts like this, since its label is in another language. */
function taps(member, action, message = member.last) {
  const buttons = message.components.flatMap(({ components }) => components);
  return member.presses(
    buttons.find(({ custom_id }) => `${custom_id}:`.startsWith(`${action}:`)).label,
    message,
  );
}

const botMessages = ({ discord: { state } }) =>
  [...state.messages.values()].filter(({ author }) => author === state.bot);

/** Keeps every version of every message. */
function record({ discord: { state } }) {
  const seen = [];
  const keep = (message) => {
    if (message.author === state.bot) seen.push({ viewer: message.viewer, text: wordsOf(message) });
  };
  state.events.on('posted', keep).on('edited', keep);
  return seen;
}

async function playAlone(scene, player) {
  await player.says('/guess n 1');
  await player.says('/guess start min:5 max:5');
  await player.says('/guess start min:1 max:100000 lives:0');
  await player.guesses(50_000, 50_000, 200_000, 8);
  await taps(player, 'review');
  await player.says('/guess start');
  await taps(player, 'ask');
  const form = player.modal;
  await player.guesses(10, 8);
  await player.says('/guess start difficulty:liar');
  await player.guesses(50, 50);
  await player.says('/guess exit');
  await player.says('/guess daily');
  await player.guesses(50, 8);
  await taps(player, 'share');
  for (const command of ['daily', 'stats', 'leaderboard', 'help', 'forget'])
    await player.says(`/guess ${command}`);
  await taps(player, 'cancel');
  await scene.skip('1m');
  return [form.title, form.components[0].label, form.components[0].description].join(' ');
}

/** `host` starts one of each shared thing, and `guest` plays it in every way that there is. */
async function playTogether(scene, host, guest) {
  await host.says('/guess-admin season start length:week');
  await host.says('/tournament start rounds:2 scoring:shared reward:1');
  const opening = host.last;
  await taps(guest, 'join', opening);
  await taps(speaker(scene, guest.person.locale, '3', true), 'begin', opening);
  await scene.skip('1s');
  const roundCard = botMessages(scene).findLast(({ viewer }) => !viewer);
  await guest.presses('500', roundCard);
  await guest.guesses(50, 60);
  await guest.says('/tournament standings');
  await taps(guest, 'standings', opening);
  await guest.guesses(8);
  await scene.skip('10s', '1s');
  scene.interfere = (request, proceed) =>
    request.path.includes('/reactions/') ? Promise.reject(new Error('no reactions')) : proceed();
  guest.chats('7');
  await expect.poll(() => scene.said().at(-1)).toMatch(/^\*\*7 .*⬆️/);
  scene.interfere = null;
  await host.guesses(8);
  await scene.skip('10s', '10s');
  await host.says('/tournament start format:closest reward:1');
  for (const entrant of [guest, speaker(scene, guest.person.locale, '4')]) await entrant.guesses(9);
  await speaker(scene, guest.person.locale, '5', true).says('/tournament end award:true');
  await host.says('/tournament reroll');

  await host.says('/guess duel');
  const duel = host.last;
  await taps(guest, 'accept', duel);
  await taps(guest, 'peek', duel);
  for (const player of [host, guest]) await player.presses('3', duel);
  for (const player of [host, guest]) await taps(player, 'duel-answer', duel);
  await scene.skip('3m', '10s');

  const channel = scene.channel('1');
  await host.in(channel).says('/guess-admin channel open hints:clues cooldown:0');
  await scene.skip('1s', '1s');
  await guest.in(channel).guesses(1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 8);
  await host.in(channel).says('/guess-admin channel close');

  await host.says('/tournament schedule when:"in 1 hour" format:golf duration:90m');
  await host.says('/tournament schedule when:"in 5 hours"');
  await guest.says('/guess daily');
  await guest.guesses(8);
  await scene.skip('1h', '10s');
  await guest.guesses(1, 8);
  await guest.says('/guess exit');
  await scene.skip('1d', '1m', '7d', '1m');
}

async function polyglot(settings) {
  const reads = ['uk', 'el', 'zh-TW'].map(addPseudoLanguage);
  const scene = await server({ typedGuesses: true, translatesCommands: true, ...settings });
  scene.discord.state.channelLimit = null;
  return { scene, reads, seen: record(scene) };
}

const notIn = (language, messages) =>
  messages.map(({ text }) => text).filter((text) => languagesIn(text).some((found) => found !== language));

test("a player's own game and a moderator's replies leave no English outside the catalogue", async () => {
  const { scene, seen } = await polyglot();
  const boss = speaker(scene, 'uk', '1', true);
  const form = await playAlone(scene, boss);
  const role = scene.discord.addRole(scene.guild, 'fans', 2, [], { mentionable: true });
  const longest = `repeat:weekly ping:${role.name} prize:${role.name} reward:${'*'.repeat(200)}`;
  for (let hours = 1; hours <= 11; hours++)
    await boss.says(`/tournament schedule when:"in ${hours} hours" ${longest}`);
  await boss.says('/tournament upcoming');
  await boss.says('/tournament start format:closest lives:3');
  for (const command of [
    'settings language:uk',
    'settings timezone:IST',
    'block 1',
    'unblock 1',
    'export',
    'reset',
  ])
    await boss.says(`/guess-admin ${command}`);
  await taps(boss, 'yes');
  expect(seen.length).toBeGreaterThan(40);
  expect(notIn('uk', [...seen, { text: form }])).toEqual([]);
  expect(seen.map(({ text }) => text).join()).toContain('100\u00a0000');
});

test.each([
  ['whoever started it', undefined, 'uk'],
  ["the server's setting", 'zh-TW', 'zh-TW'],
])(
  "what is shared is in the language of %s, and what is private in the reader's",
  async (_whose, setting, shared) => {
    const { scene, seen } = await polyglot();
    const host = speaker(scene, 'uk', '1', true);
    const guest = speaker(scene, 'el', '2');
    if (setting) await host.says(`/guess-admin settings language:${setting}`);
    seen.length = 0;
    await playTogether(scene, host, guest);
    const readBy = (person) => seen.filter(({ viewer }) => viewer === person);
    expect(
      [readBy(null), readBy(host.person), readBy(guest.person)].map(({ length }) => length > 4),
    ).not.toContain(false);
    expect(notIn(shared, readBy(null))).toEqual([]);
    expect(notIn('uk', readBy(host.person))).toEqual([]);
    expect(notIn('el', readBy(guest.person))).toEqual([]);
  },
);

test('the setting reaches a game that is running, can be cleared, and leaves solo games alone', async () => {
  const { scene } = await polyglot();
  const boss = speaker(scene, 'uk', '1', true);
  const guest = speaker(scene, 'en-GB', '2');
  await boss.says('/guess-admin channel open');
  await scene.skip('1s', '1s');
  await boss.says('/guess-admin settings language:el');
  expect(languagesIn(await guest.guesses(500))).toEqual(['el']);
  expect(await guest.in(scene.channel('solo')).says('/guess start')).toContain('between 1 and 20');
  await boss.says('/guess-admin settings clear:language');
  await scene.restart();
  expect(languagesIn(await boss.guesses(400))).toEqual(['uk']);
  expect(await scene.admin().says('/guess-admin settings language:tlh')).toMatch(/`language` must be `en`/);
});

test('any other locale gets English', async () => {
  const { scene } = await polyglot();
  for (const locale of ['th', 'en-GB', 'ar', 'constructor', 'zh-HK'])
    expect(await speaker(scene, locale, '1').says('/guess status')).toContain('You have no game going');
  expect(languagesIn(await speaker(scene, 'el-CY', '1').says('/guess status'))).toEqual(['el']);
});

test('commands are registered in every language, and a catalogue is kept only once it is played in', async () => {
  const { scene, reads } = await polyglot();
  const partsOf = (part) => [part, ...[...(part.options ?? []), ...(part.choices ?? [])].flatMap(partsOf)];
  const parts = scene.discord.state.commands.get('global').flatMap(partsOf);
  const languages = parts.find(({ name }) => name === 'language').choices;
  for (const part of parts.filter((one) => !languages.includes(one) && (one.description || one.value))) {
    const words = part.description ? part.description_localizations : part.name_localizations;
    expect([languagesIn(words.uk), languagesIn(words.el)], part.name).toEqual([['uk'], ['el']]);
    expect(Boolean(part.description && part.name_localizations)).toBe(false);
  }
  const player = speaker(scene, 'uk', '1');
  await player.says('/guess start');
  await player.guesses(1);
  expect(reads.map(({ mock }) => mock.calls.length)).toEqual([2, 1, 1]);
});
