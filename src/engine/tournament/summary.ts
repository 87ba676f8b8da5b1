import { commitmentOf, type Share } from '../../rules/hunt.ts';
import type { Range } from '../../rules/range.ts';
import type { Bracket } from '../../rules/tournament/bracket.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { mostContenders } from '../../rules/tournament/knockout.ts';
import { type PrizeState, prizeStateOf } from '../../rules/tournament/result.ts';
import type { TournamentSettings } from '../../rules/tournament/settings.ts';
import {
  isRunning,
  type Miss,
  type Reveal,
  roundOf,
  type Stage,
  type Tournament,
} from '../../rules/tournament/tournament.ts';

/** What anyone may know of a tournament. Each field is named, so that a new secret one cannot slip into a reply. */
export interface Summary extends TournamentSettings {
  id: string;
  language: string;
  host: string | null;
  isGiveaway: boolean;
  entrants: number;
  roster: Share[];
  prizeState: PrizeState;
  /** Whether its prize or reward is still to be won, or was. */
  isAwarded: boolean;
  phase: Stage['phase'];
  isRunning: boolean;
  round: number;
  /** When this phase ends, or when the tournament did. */
  deadline: number;
  endedEarly: boolean;
  revealed: Reveal | null;
  playedTogether: boolean;
  /** These are set while a shared secret is in play. */
  commitment: string | null;
  open: Range | null;
  lastMiss: Miss | null;
  /** Whether everyone is out of lives, and the round is open only for newcomers. */
  isLastCall: boolean;
  /** The names are in the order of seeds, once there is a bracket. */
  knockout: { bracket: Bracket | null; names: string[]; usernames: string[]; most: number } | null;
}

function deadlineOf({ stage }: Tournament): number {
  if (stage.phase === 'matches') return stage.beganAt;
  if ('endedAt' in stage) return stage.endedAt;
  return Math.min(stage.deadline, (stage.phase === 'open' && stage.lastCall) || stage.deadline);
}

function knockoutOf({ knockout, isLimited }: Tournament): Summary['knockout'] {
  return (
    knockout && {
      bracket: knockout.bracket,
      names: knockout.lineup.map(({ name }) => name),
      usernames: knockout.lineup.map(({ username }) => username),
      most: mostContenders(isLimited),
    }
  );
}

export function summaryOf(tournament: Tournament): Summary {
  const {
    id,
    language,
    format,
    setup,
    rounds,
    duration,
    scoring,
    prizeRole,
    reward,
    winners,
    requiredRole,
    entrants,
    stage,
  } = tournament;
  const hunt = stage.phase === 'open' ? stage.hunt : null;
  return {
    id,
    language,
    format,
    setup,
    rounds,
    duration,
    scoring,
    prizeRole,
    reward,
    winners,
    requiredRole,
    host: tournament.host,
    isGiveaway: tournament.isGiveaway,
    prizeState: prizeStateOf(tournament),
    isAwarded: tournament.awarding !== 'withheld',
    entrants,
    roster: tournament.roster,
    phase: stage.phase,
    isRunning: isRunning(tournament),
    round: roundOf(tournament),
    deadline: deadlineOf(tournament),
    endedEarly: 'endedEarly' in stage && stage.endedEarly,
    revealed: tournament.results.at(-1) ?? null,
    playedTogether: FORMATS[format].playedTogether,
    commitment: hunt && commitmentOf(hunt),
    open: hunt?.open ?? null,
    lastMiss: stage.phase === 'open' ? stage.lastMiss : null,
    knockout: knockoutOf(tournament),
    isLastCall: stage.phase === 'open' && stage.lastCall !== null,
  };
}
