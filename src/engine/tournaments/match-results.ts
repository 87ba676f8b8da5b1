import { hasGuessed, SEATS } from '../../rules/duel/duel.ts';
import type { DuelMatch } from '../../rules/duel/match.ts';
import type { Person } from '../../rules/hunt.ts';
import { noteGuess, recordResult } from '../../rules/tournament/bracket.ts';
import { matchResultOf } from '../../rules/tournament/knockout.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import type { Moment } from '../services.ts';
import { saveTournament } from './records.ts';
import { countInStats } from './round-won.ts';

/** Marks an entrant's first guess of the tournament, and says whether this was it. */
async function markGuessed(moment: Moment, { place, id }: Tournament, person: Person): Promise<boolean> {
  const key = keys.entrant(place, id, person.user);
  const entrant = await moment.tx.getIfReadable(key);
  if (!entrant || entrant.guessed) return false;
  moment.tx.put(key, { ...entrant, guessed: true });
  await countInStats(moment.tx, { place, ...person }, { tournaments: 1 });
  return true;
}

/** Tells a knockout, in the same commit, of the guesses and the result in one of its duels. */
export async function reportToBracket(
  moment: Moment,
  { place, knockout: slot, stage, players }: DuelMatch,
): Promise<void> {
  if (!slot || stage.phase !== 'duel') return;
  const { tx, now } = moment;
  const tournament = await tx.get(keys.tournament(place, slot.tournament));
  const drawn = tournament?.knockout?.bracket;
  if (!tournament?.knockout || !drawn || !isRunning(tournament)) return;
  let bracket = drawn;
  let { guessers } = tournament;
  for (const seat of SEATS.filter((each) => hasGuessed(stage.duel, each))) {
    bracket = noteGuess(bracket, slot.seeds[seat]);
    if (await markGuessed(moment, tournament, players[seat])) guessers += 1;
  }
  if (stage.duel.stage.phase === 'over') {
    const { result } = stage.duel.stage;
    bracket = recordResult(bracket, slot, matchResultOf(result, slot.seeds));
    if (result.kind === 'win') await countInStats(tx, { place, ...players[result.winner] }, { roundsWon: 1 });
  }
  if (bracket !== drawn)
    await saveTournament(tx, { ...tournament, guessers, knockout: { ...tournament.knockout, bracket } }, now);
}
