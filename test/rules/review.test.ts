import { expect, test } from 'vitest';
import { draw } from '../../src/discord/payload.ts';
import { giveUp, judge, newGame } from '../../src/rules/game/game.ts';
import { reviewOf } from '../../src/rules/game/review.ts';
import { DIFFICULTIES } from '../../src/rules/game/settings.ts';
import { reviewMessage } from '../../src/views/review.ts';
import { createTranslator, english, untappableMention } from '../../src/views/translator.ts';
import { addPseudoLanguage } from '../support/pseudo-language.ts';

const plain = (min, max) => ({ min, max, lives: 0, liar: false });
const review = (game, guesses) =>
  reviewOf(giveUp(guesses.reduce((next, guess) => judge(next, guess)[0], game)));
const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);

test('skill is the split, and luck is the side that the number fell on', () => {
  const { steps } = review(newGame(plain(1, 100), 7), [50, 10, 90, 1, 7]);
  expect(steps.map(({ luck, possible, left }) => [luck, possible, left])).toEqual([
    ['even', 100, 49],
    ['lucky', 49, 9],
    ['certain', 9, 9],
    ['unlucky', 9, 8],
    ['lucky', 8, 1],
  ]);
  expect(steps.map(({ skill }) => [Math.round(skill.share * 100), skill.best])).toEqual([
    [100, 50],
    [74, 25],
    [0, 5],
    [36, 5],
    [92, 5],
  ]);
});

test('against the liar, a guess is held to the best there was', () => {
  const { steps } = review(newGame(DIFFICULTIES.liar, 40, 2), [1, 50, 50, 50]);
  expect(steps[0]).toMatchObject({ skill: { wasted: 1 }, luck: 'unlucky', wasLie: false });
  expect(steps[1]).toMatchObject({ skill: { wasted: 0 }, answer: 'low', wasLie: true });
  expect(steps[2].spans).toEqual([
    { min: 2, max: 49, doubtful: true },
    { min: 51, max: 100, doubtful: false },
  ]);
  expect(steps[3].left).toBe(48);
});

test.each([
  ['two numbers', newGame(plain(1, 2), 2), [1, 2]],
  ['two billion numbers', newGame(plain(-1e9, 1e9), -1e9), [0, -500_000_000, -1e9]],
  ['a negative range', newGame(plain(-50, -10), -12), [-30, -20]],
  ['one guess', newGame(plain(1, 20), 8), [8]],
  ['500 guesses', newGame(plain(1, 1000), 500), upTo(500)],
  ['more guesses than are remembered', newGame(plain(1, 1000), 700), upTo(700)],
  ['the liar', newGame(DIFFICULTIES.liar, 40, 1), [50, 75, 50, 25, 40]],
])('a review of %s is drawn within the picture, and fits a message', async (_name, game, guesses) => {
  const { picture, embed } = reviewMessage(english, review(game, guesses), '1', '2', 0);
  const png = await draw(picture.svg);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const places = (names) =>
    [...picture.svg.matchAll(new RegExp(` (?:${names})="([^"]*)"`, 'g'))].map(([, n]) => Number(n));
  expect(width).toBe(720);
  expect(height).toBeLessThanOrEqual(900);
  expect(places('x|cx|x1').filter((x) => !(x >= 0 && x <= width))).toEqual([]);
  expect(places('y|cy|y2').filter((y) => !(y >= 0 && y <= height))).toEqual([]);
  expect(picture.alt).toContain(`closing in on ${english.number(game.secret)}`);
  expect(embed.description.length).toBeLessThanOrEqual(4096);
});

test('text is drawn, with the font that comes with the program', async () => {
  const svg = (text) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><text y="30">${text}</text></svg>`;
  expect((await draw(svg('8'))).equals(await draw(svg('')))).toBe(false);
});

test('a picture has only words that its font can draw, and the rest stand beside it', () => {
  const played = review(newGame(plain(1, 20), 8), [10, 5, 8]);
  function reviewIn(language) {
    addPseudoLanguage(language);
    return reviewMessage(createTranslator(untappableMention, language), played, '1', '2', 0);
  }
  expect(reviewIn('uk').picture.svg).toMatch(/\p{Script=Cyrillic}/u);
  const { picture, embed } = reviewIn('zh-TW');
  expect(picture.svg).not.toMatch(/\p{Script=Han}/u);
  expect(picture.alt).toMatch(/\p{Script=Han}/u);
  expect(embed.description).toMatch(/^-# \p{Script=Han}/mu);
});
