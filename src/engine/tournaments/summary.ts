import { sealOf } from '../../rules/hunt.ts';
import type { Range } from '../../rules/range.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import type { Reveal, Stage, Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning, roundOf } from '../../rules/tournament/tournament.ts';

/** What anyone may know of a tournament. Each field is named, so that a new secret one cannot slip into a reply. */
export interface Summary
  extends Pick<Tournament, 'id' | 'format' | 'setup' | 'rounds' | 'duration' | 'prize' | 'entrants'> {
  phase: Stage['phase'];
  isRunning: boolean;
  round: number;
  /** When this phase ends, or when the tournament did. */
  deadline: number;
  endedEarly: boolean;
  revealed: Reveal | null;
  playedTogether: boolean;
  /** These two are set while a shared secret is in play. */
  seal: string | null;
  open: Range | null;
}

export function summaryOf(tournament: Tournament): Summary {
  const { id, format, setup, rounds, duration, prize, entrants, stage } = tournament;
  const hunt = stage.phase === 'lobby' || stage.phase === 'open' ? stage.hunt : null;
  return {
    id,
    format,
    setup,
    rounds,
    duration,
    prize,
    entrants,
    phase: stage.phase,
    isRunning: isRunning(tournament),
    round: roundOf(tournament),
    deadline: 'endedAt' in stage ? stage.endedAt : stage.deadline,
    endedEarly: 'endedEarly' in stage && stage.endedEarly,
    revealed: tournament.results.at(-1) ?? null,
    playedTogether: FORMATS[format].playedTogether,
    seal: hunt && sealOf(hunt),
    open: hunt?.open ?? null,
  };
}
