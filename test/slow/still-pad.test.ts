import { describe, expect, test } from 'vitest';
import { seededDice } from '../../bench/league.ts';
import { duelSummary } from '../../src/engine/duel/feature.ts';
import { soloOutcome } from '../../src/engine/solo.ts';
import { dealPuzzle, PUZZLE } from '../../src/rules/daily/puzzle.ts';
import { answer, awaitedIn, guess, newDuel, resign, roundOf } from '../../src/rules/duel/duel.ts';
import { newPlay, withDuel } from '../../src/rules/duel/match.ts';
import { giveUp, judge, newGame } from '../../src/rules/game/game.ts';
import { DIFFICULTIES } from '../../src/rules/game/settings.ts';
import { newPlayer } from '../../src/rules/scoring.ts';
import { NEW_SERVER } from '../../src/rules/server.ts';
import { askToResign, duelCard } from '../../src/views/duel.ts';
import { soloCard } from '../../src/views/solo.ts';
import { english } from '../../src/views/translator.ts';

const upTo = (n) => Array.from({ length: n }, (_, index) => index + 1);
const STARTS_OR_ENDS = ['give-up', 'resign-now', 'again', 'start', 'daily', 'rematch'];

const shapeOf = ({ content, embed, rows }) =>
  JSON.stringify({
    lines: [content, embed.title, embed.description, embed.footer?.text].map(
      (text) => text?.split('\n').length,
    ),
    rows: rows.map(({ components }) => components.length),
  });

/** The buttons that can be tapped, with where they are. */
const spotsOn = ({ rows }) =>
  rows.flatMap(({ components }, row) =>
    components.flatMap(({ custom_id, disabled }, column) => {
      const [action, ...values] = custom_id.split(':');
      return disabled ? [] : [{ action, value: values.at(-1), row, column }];
    }),
  );

function actionAt({ rows }, { row, column }) {
  const button = rows[row]?.components[column];
  return button && !button.disabled ? button.custom_id.split(':')[0] : null;
}

describe('a solo card', () => {
  const context = {
    actor: { user: '1', name: 'ada' },
    server: NEW_SERVER,
    player: newPlayer('1', 'ada'),
    services: {},
  };
  const dealt = (game, daily = null) => ({ ...game, id: '2', private: false, daily });
  const cardOf = (game, event, turn = null) =>
    soloCard(english, { ...soloOutcome(context, game, event), turn });

  /** What the engine does for each button that redraws the card. */
  function tap(game, { action, value }) {
    if (action === 'pick') {
      const [next, turn] = judge(game, Number(value));
      return [{ ...game, ...next }, 'guessed', turn];
    }
    if (action === 'quit' && (game.count > 0 || game.daily)) return [game, 'asked'];
    if (action === 'quit' || action === 'give-up') return [giveUp(game), 'quit'];
    if (action === 'again') return [dealt(newGame(game.settings, game.secret, game.lieTurn)), 'started'];
    return action === 'resume' ? [game, 'shown'] : null;
  }

  /** Plays one game by seeded taps, and tries the other buttons on the way. Gives each shape and each slip. */
  function play(start, dice, { shapes, slips }) {
    function follow(game, spot) {
      const after = tap(game, spot);
      if (!after) return null;
      const [next] = after;
      const card = cardOf(...after);
      const second = actionAt(card, spot);
      const quitsAtOnce = second === 'quit' && next.count === 0 && !next.daily;
      // Once today's puzzle is over, its button opens the table.
      const opensTable = second === 'daily' && next.daily;
      // A last guess takes the pad away, so no button is where it was.
      if (spot.action !== 'pick' && (quitsAtOnce || (STARTS_OR_ENDS.includes(second) && !opensTable)))
        slips.add(`${spot.action}, ${second}`);
      if (next.state === 'playing') shapes.add(shapeOf(card));
      return { game: next, card };
    }
    function tryOthers({ game, card }, depth) {
      for (const spot of spotsOn(card).filter(({ action }) => action !== 'pick')) {
        const next = follow(game, spot);
        if (next && depth > 1) tryOthers(next, depth - 1);
      }
    }
    let now = { game: start, card: cardOf(start, 'started') };
    shapes.add(shapeOf(now.card));
    while (now.game.state === 'playing') {
      if (now.game.count < 2) tryOthers(now, 3);
      const numbers = spotsOn(now.card).filter(({ action }) => action === 'pick');
      now = follow(now.game, numbers[dice.secret({ min: 0, max: numbers.length - 1 })]);
    }
    tryOthers(now, 1);
  }

  function puzzleFor(secret) {
    const { clues } = dealPuzzle({ secret: () => secret, salt: () => `${secret}` }, 'easy');
    return dealt(newGame(PUZZLE, secret), { date: '2027-03-10', clues, level: 'easy', time: 0 });
  }

  const gamesAt = (settings) =>
    upTo(settings.max).map((secret) =>
      dealt(newGame(settings, secret, settings.liar ? 1 + (secret % 10) : null)),
    );

  test.each([
    ...Object.entries(DIFFICULTIES).map(([name, settings]) => [name, gamesAt(settings)]),
    ['daily', upTo(20).map(puzzleFor)],
  ])('keeps its shape for every secret, and a second tap ends or starts nothing: %s', (_name, games) => {
    const dice = seededDice(1);
    const found = { shapes: new Set(), slips: new Set() };
    for (const game of games) play(game, dice, found);
    expect([...found.shapes]).toHaveLength(1);
    expect([...found.slips]).toEqual([]);
  });

  test('of a puzzle is the same for any answer, so only the clues tell it or the lie', () => {
    for (const { daily } of upTo(20).map(puzzleFor)) {
      const cardsFor = (secret) => {
        const game = dealt(newGame(PUZZLE, secret), daily);
        const [next, turn] = judge(game, 10);
        const shown = [
          [game, 'started'],
          [game, 'asked'],
          [{ ...game, ...next }, 'guessed', turn],
        ];
        return shown.map((state) => JSON.stringify(cardOf(...state)));
      };
      const others = upTo(20).filter((secret) => secret !== 10);
      expect(new Set(others.map(cardsFor).map(String)).size).toBe(1);
    }
  });
});

test("a duel's card keeps its shape for every pair of secrets, and a second tap never resigns or rematches", () => {
  const dice = seededDice(2);
  const players = ['ada', 'bob'].map((name) => ({ user: name, name }));
  const cardOf = (match) => duelCard(english, duelSummary(match));
  const shapes = new Set();
  const seconds = new Set();
  const resigning = { row: 4, column: 3 };
  for (const secrets of upTo(20).flatMap((one) => upTo(20).map((other) => [one, other]))) {
    const stage = newPlay({ ...newDuel(dice, 0, 1), secrets }, true);
    let match = { id: '2', players, knockout: null, mentions: false, stage };
    let card = cardOf(match);
    const resigned = cardOf(withDuel(match, (duel) => resign(duel, 0, 0)));
    const confirming = spotsOn(askToResign(english, match)).find(({ action }) => action === 'resign-now');
    expect(actionAt(card, resigning)).toBe('resign');
    for (const spot of [resigning, confirming]) seconds.add(actionAt(resigned, spot));
    while (match.stage.duel.stage.phase !== 'over') {
      shapes.add(shapeOf(card));
      const { duel } = match.stage;
      const [seat] = awaitedIn(duel);
      const due = spotsOn(card).filter(({ action }) => action.startsWith('duel-'));
      const spot = due[dice.secret({ min: 0, max: due.length - 1 })];
      const move = { round: roundOf(duel), number: Number(spot.value), reply: spot.value };
      const moved = (spot.action === 'duel-guess' ? guess : answer)(duel, seat, move, 0);
      if (moved.refused === 'lie-spent') continue;
      match = withDuel(match, () => moved);
      card = cardOf(match);
      if (moved.stage.phase !== 'over') seconds.add(actionAt(card, spot));
    }
  }
  expect([...shapes]).toHaveLength(1);
  expect(seconds).toEqual(new Set([null, 'duel-guess', 'duel-answer']));
});
