import type { Refusal } from '../refusal.ts';
import { failureIn, type Grant, isBeingGranted, type RoleFailure, takeBack } from '../role-grants.ts';
import { isRankedRange } from '../scoring.ts';
import { DAY } from '../time.ts';
import type { Entrant } from './entrant.ts';
import { type Award, isOrganiser, type Judging, type Over, type Tournament } from './tournament.ts';

const GUESSERS_FOR_A_TITLE = 3;
export const TITLE_SEASON_POINTS = 150;
export const REROLL_TIME = 7 * DAY;

export const asChampion = ({ stage }: Tournament<Judging>, leader: Entrant | undefined): Entrant | null =>
  !stage.endedEarly && leader?.scored ? leader : null;

/** Whether the champion earns a title. `closest` is luck, and a member could host for themselves and two friends. */
export const earnsTitle = (
  { format, gameSettings, guessers, isMemberHosted, host }: Tournament,
  champion: string,
): boolean =>
  format !== 'closest' &&
  isRankedRange(gameSettings) &&
  guessers >= GUESSERS_FOR_A_TITLE &&
  !(isMemberHosted && champion === host);

export function declareResult(tournament: Tournament<Judging>, champion: Over['champion']): Tournament<Over> {
  const awarding = tournament.awarding === 'offered' ? 'choosing' : tournament.awarding;
  return { ...tournament, stage: { ...tournament.stage, phase: 'over', champion }, awarding };
}

/** Returns whether an entrant may win the prize. Organisers never may, and nobody may win twice. */
export const mayWin = (tournament: Tournament, { user, scored }: Entrant): boolean =>
  scored &&
  !isOrganiser(tournament, user) &&
  !tournament.awards.some((award) => award.user === user || award.rerolled?.from === user);

const grantsFor = ({ prize }: Tournament, users: string[]): Grant[] =>
  prize === null ? [] : users.map((user) => ({ user, role: prize, state: 'due' }));

export const withWinners = (tournament: Tournament, winners: string[]): Tournament => ({
  ...tournament,
  awarding: 'chosen',
  awards: winners.map((user) => ({ user, rerolled: null })),
  grants: grantsFor(tournament, winners),
});

export const mayBeRerolled = ({ stage, awards }: Tournament, now: number): boolean =>
  stage.phase === 'over' && awards.length > 0 && now <= stage.endedAt + REROLL_TIME;

/** Returns the award to reroll: the named person's, the one with that index, or the only one. */
export function awardToReroll(
  tournament: Tournament,
  named: string | number | undefined,
  now: number,
): Award | Refusal {
  const { awards } = tournament;
  if (!mayBeRerolled(tournament, now)) return { refused: 'nothing-to-reroll' };
  if (named === undefined && awards.length > 1) return { refused: 'reroll-whom' };
  const award = awards.find(({ user }, index) => named === undefined || user === named || index === named);
  if (!award) return { refused: 'not-a-winner' };
  return award.rerolled ? { refused: 'already-rerolled' } : award;
}

export const reroll = (tournament: Tournament, award: Award, to: string): Tournament => ({
  ...tournament,
  awards: tournament.awards.map((other) =>
    other === award ? { user: to, rerolled: { from: award.user } } : other,
  ),
  grants: [...takeBack(tournament.grants, ({ user }) => user === award.user), ...grantsFor(tournament, [to])],
});

export type PrizeState = 'offered' | 'due' | 'granted' | 'unclaimed' | RoleFailure;

export function prizeStateOf({ awarding, grants }: Tournament): PrizeState {
  if (awarding === 'offered') return 'offered';
  if (awarding === 'choosing' || grants.some(isBeingGranted)) return 'due';
  return failureIn(grants) ?? (grants.length > 0 ? 'granted' : 'unclaimed');
}
