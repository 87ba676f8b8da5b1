import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedIn, formValuesOf, numberIn, versionHashOf } from '../../src/rules/form-values.ts';
import { parseDuration, writeDuration } from '../../src/rules/input/duration.ts';
import { editSettings, formValuesOfTournament } from '../../src/rules/tournament/settings.ts';

test('null is none, and undefined is left as it is', () => {
  expect(formValuesOf({ min: 0, private: false, role: null, max: undefined, reward: ' Cake ' })).toEqual({
    min: '0',
    private: 'false',
    role: '',
    reward: 'Cake',
  });
});

test('a change holds only what differs', () => {
  expect(changedIn({ min: '1', max: '', role: '', ping: '5' }, { min: '1', max: '9', lives: '3' })).toEqual({
    max: '',
    ping: '5',
  });
});

test('a stamp tells terms apart, and can stand in an id', () => {
  const stamps = [undefined, {}, { min: '1' }, { min: '2' }, { max: '1' }].map(versionHashOf);
  expect(new Set(stamps).size).toBe(5);
  expect(stamps.join('')).toMatch(/^[\w-]+$/);
});

test('an empty number is the default, and other text is no number', () => {
  expect([undefined, ' ', '1,000', '-5', 'ten'].map(numberIn)).toEqual([undefined, undefined, 1000, -5, NaN]);
});

test('a duration is read back as it was written', () => {
  const property = fc.property(fc.integer({ min: 1, max: 365 * 86_400 }), (seconds) => {
    expect(parseDuration(writeDuration(seconds * 1000))).toBe(seconds * 1000);
  });
  fc.assert(property, { seed: 21 });
});

test('any plan is the same after an edit of nothing, and after its own terms are given again', () => {
  const terms = fc.record(
    {
      format: fc.constantFrom('race', 'golf', 'closest', 'knockout'),
      rounds: fc.constantFrom('1', '3', '25'),
      min: fc.constantFrom('1', '-50'),
      max: fc.constantFrom('10', '100', '1000'),
      lives: fc.constantFrom('0', '1', '7'),
      duration: fc.constantFrom('30s', '1.5m', '10.5s', '2d'),
      scoring: fc.constantFrom('first', 'shared'),
      prize: fc.constant('5'),
      reward: fc.constant('Cake'),
      winners: fc.constantFrom('1', '3'),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(terms, (given) => {
    const plan = editSettings(undefined, given);
    fc.pre(!('refused' in plan));
    expect(editSettings(plan, {})).toEqual(plan);
    expect(editSettings(undefined, formValuesOfTournament(plan))).toEqual(plan);
  });
  fc.assert(property, { seed: 21, numRuns: 300 });
});

test('a change of format keeps the prize, and drops what the new one has no use for', () => {
  const race = editSettings(undefined, { rounds: '9', duration: '20s', prize: '5', winners: '2' });
  expect(editSettings(race, { format: 'closest' })).toEqual(
    editSettings(undefined, { format: 'closest', prize: '5', winners: '2' }),
  );
  expect(editSettings(race, { prize: '' })).toMatchObject({ prize: null, winners: 1, rounds: 9 });
});
