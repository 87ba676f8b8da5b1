import { hasGuessed, SEATS } from '../../rules/duel/duel.ts';
import type { DuelMatch } from '../../rules/duel/match.ts';
import type { Person } from '../../rules/hunt.ts';
import { noteGuess, recordResult } from '../../rules/tournament/bracket.ts';
import { matchResultOf } from '../../rules/tournament/knockout.ts';
import { isRunning, type Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { countInStats } from '../players.ts';
import type { TxContext } from '../services.ts';
import { saveTournament } from './records.ts';

/** Marks an entrant's first guess of the tournament, and says whether this was it. */
async function markGuessed(context: TxContext, { place, id }: Tournament, person: Person): Promise<boolean> {
  const key = keys.entrant(place, id, person.user);
  const entrant = await context.tx.getIfReadable(key);
  if (!entrant || entrant.guessed) return false;
  context.tx.put(key, { ...entrant, guessed: true });
  await countInStats(context.tx, { place, ...person }, { tournaments: 1 });
  return true;
}

/** Tells a knockout, in the same commit, of the guesses and the result in one of its duels. */
export async function reportToBracket(
  context: TxContext,
  { place, knockout: slot, stage, players }: DuelMatch,
): Promise<void> {
  if (!slot || stage.phase !== 'duel') return;
  const { tx } = context;
  const tournament = await tx.getIfReadable(keys.tournament(place, slot.tournament));
  const drawn = tournament?.knockout?.bracket;
  if (!tournament?.knockout || !drawn || !isRunning(tournament)) return;
  let bracket = drawn;
  let { guessers } = tournament;
  for (const seat of SEATS.filter((each) => hasGuessed(stage.duel, each))) {
    bracket = noteGuess(bracket, slot.seeds[seat]);
    if (await markGuessed(context, tournament, players[seat])) guessers += 1;
  }
  if (stage.duel.stage.phase === 'over') {
    const { result } = stage.duel.stage;
    bracket = recordResult(bracket, slot, matchResultOf(result, slot.seeds));
    if (result.kind === 'win') await countInStats(tx, { place, ...players[result.winner] }, { roundsWon: 1 });
  }
  if (bracket !== drawn)
    await saveTournament(context, { ...tournament, guessers, knockout: { ...tournament.knockout, bracket } });
}
