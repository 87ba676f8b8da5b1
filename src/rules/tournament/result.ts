import type { Refusal } from '../refusal.ts';
import { failureIn, type Grant, isBeingGranted, type RoleFailure, takeBack } from '../role-grants.ts';
import type { Person } from '../schema.ts';
import { isRankedRange } from '../scoring.ts';
import { DAY } from '../time.ts';
import type { Entrant } from './entrant.ts';
import type { Award, Judging, Over, Tournament } from './tournament.ts';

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

/** Whether an entrant is still in the running for a prize. Nobody wins twice, or again after a reroll. */
export const isCandidate = ({ awards, rerolls }: Tournament, { user, scored }: Entrant): boolean =>
  scored && !awards.some((award) => award.user === user) && !rerolls.some(({ from }) => from === user);

export type PassedOver = 'organiser' | 'blocked' | 'gone' | 'no-role';

/** Who is to get a prize, and who stood above them but could not. */
export interface Draw {
  winners: Person[];
  passedOver: { user: string; why: PassedOver }[];
}

export function withPassedOver(tournament: Tournament, { winners, passedOver }: Draw): Tournament {
  const judged = [...winners, ...passedOver].map(({ user }) => user);
  const earlier = tournament.passedOver.filter((user) => user === null || !judged.includes(user));
  return { ...tournament, passedOver: [...earlier, ...passedOver.map(({ user }) => user)] };
}

const grantsFor = ({ prize }: Tournament, users: string[]): Grant[] =>
  prize === null ? [] : users.map((user) => ({ user, role: prize, state: 'due' }));

export const withWinners = (tournament: Tournament, winners: string[]): Tournament => ({
  ...tournament,
  awarding: 'chosen',
  awards: winners.map((user) => ({ user })),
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
  return award ?? { refused: 'not-a-winner' };
}

export const reroll = (tournament: Tournament, award: Award, to: string): Tournament => ({
  ...tournament,
  awards: tournament.awards.map((other) => (other === award ? { user: to } : other)),
  rerolls: [...tournament.rerolls, { from: award.user, to }],
  grants: [...takeBack(tournament.grants, ({ user }) => user === award.user), ...grantsFor(tournament, [to])],
});

export type PrizeState = 'offered' | 'due' | 'granted' | 'unclaimed' | RoleFailure;

export function prizeStateOf({ awarding, grants }: Tournament): PrizeState {
  if (awarding === 'offered') return 'offered';
  if (awarding === 'choosing' || grants.some(isBeingGranted)) return 'due';
  return failureIn(grants) ?? (grants.length > 0 ? 'granted' : 'unclaimed');
}
