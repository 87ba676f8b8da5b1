import { expect, test } from 'vitest';
import { formValuesOf } from '../../src/rules/form-values.ts';
import { attempt, enter, leave } from '../../src/rules/tournament/entrant.ts';
import { golfPenalty } from '../../src/rules/tournament/formats.ts';
import { advance, endEarly, newTournament, withClockStarted } from '../../src/rules/tournament/rounds.ts';
import { editSettings } from '../../src/rules/tournament/settings.ts';
import { withoutPerson } from '../../src/rules/tournament/tournament.ts';

/** A race in its first round, whose secrets are 8, 9, 10 and so on. */
function race(options, ...users) {
  let secret = 8;
  const dice = { secret: () => secret++, salt: () => 'salt' };
  const venue = {
    id: '1',
    place: '1',
    channel: '1',
    host: 'host',
    editors: [],
    schedule: null,
    prize: null,
  };
  const state = {
    now: 0,
    tournament: withClockStarted(
      newTournament(editSettings(undefined, formValuesOf(options)), venue, 0, dice),
      0,
    ),
    entrants: {},
    joins: (user) =>
      keep(user, enter(state.tournament, state.entrants[user], { user, name: user, roles: [] }, state.now)),
    leaves: (user) => keep(user, leave(state.tournament, state.entrants[user], state.now)),
    guesses: (user, guess, sentAt = state.now) =>
      keep(user, attempt(state.tournament, state.entrants[user], { guess, sentAt, now: state.now }, dice)),
    reachDeadline(lateBy = 0) {
      state.now = state.tournament.stage.deadline + lateBy;
      const advanced = advance(state.tournament, state.now, 0, dice);
      state.tournament = withClockStarted(advanced, state.now);
    },
  };
  function keep(user, result) {
    if (Array.isArray(result)) [state.tournament, state.entrants[user]] = result;
    return result.refused;
  }
  for (const user of users) state.joins(user);
  state.reachDeadline();
  return state;
}

test('a miss does not cost the leader a tie', () => {
  const { guesses, reachDeadline, entrants } = race({}, 'ada', 'bob');
  guesses('ada', 8);
  reachDeadline();
  guesses('bob', 9);
  reachDeadline();
  guesses('ada', 1);
  expect(entrants.ada.cost).toBe(entrants.bob.cost);
  expect(entrants.ada.turn).toBeLessThan(entrants.bob.turn);
});

test('someone who leaves still counts toward a title, but not toward the end of the round until they return', () => {
  const state = race({ lives: 1 }, 'ada', 'bob');
  state.guesses('ada', 1);
  state.leaves('ada');
  expect(state.tournament).toMatchObject({ entrants: 1, guessers: 1, stage: { phase: 'open', spent: 0 } });
  state.joins('ada');
  expect(state.tournament).toMatchObject({ entrants: 2, guessers: 1, stage: { phase: 'open', spent: 1 } });
});

test('when the bot opens a round late, guesses count from the time announced and the round lasts in full', () => {
  const state = race({ duration: '1m' }, 'ada');
  state.guesses('ada', 8);
  const announced = state.tournament.stage.deadline;
  state.reachDeadline(400);
  expect([state.guesses('ada', 1, announced - 1), state.guesses('ada', 1, announced)]).toEqual([
    'not-open',
    undefined,
  ]);
  expect(state.tournament.stage.deadline).toBe(announced + 400 + 60_000);
});

test('ending early reveals the last secret whose seal was shown', () => {
  const state = race({}, 'ada');
  state.guesses('ada', 8);
  expect(endEarly(state.tournament, state.now).results.at(-1)).toMatchObject({ round: 1, secret: 8 });
  state.reachDeadline();
  expect(endEarly(state.tournament, state.now).results.at(-1)).toMatchObject({ round: 2, secret: 9 });
});

test('a forgotten person is taken out of what is still to be announced', () => {
  const state = race({}, 'ada');
  state.guesses('ada', 8);
  expect(JSON.stringify(state.tournament)).toContain('"ada"');
  expect(JSON.stringify(withoutPerson(state.tournament, 'ada'))).not.toContain('"ada"');
});

test.each([
  [1, 9],
  [7, 9],
  [10, 12],
])('with %i lives at par 7, a lost round of golf counts %i', (lives, penalty) =>
  expect(golfPenalty({ min: 1, max: 100, lives, liar: false })).toBe(penalty),
);
