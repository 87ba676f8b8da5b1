import type { Refusal } from '../../rules/refusal.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { isStillIn } from '../../rules/tournament/knockout.ts';
import { BREAK } from '../../rules/tournament/rounds.ts';
import type { Running, Tournament } from '../../rules/tournament/tournament.ts';
import { isOpen, isRunning } from '../../rules/tournament/tournament.ts';
import type { Context } from '../context.ts';
import type { Playable } from '../focus.ts';
import type { Actor } from '../services.ts';
import type { EntryOutcome } from './entering.ts';
import { guessIn, isEntered, leaveEntry, ownRound, showEntry } from './entering.ts';
import { tournamentRef } from './follow-ups.ts';
import { findTournament } from './records.ts';

/** A guess still on its way when a race ends was meant for the race, and must not cost a life elsewhere. */
function wasStillOn({ stage, format }: Tournament, { sentAt }: Actor): boolean {
  if (!('endedAt' in stage)) return true;
  const cameSuddenly = FORMATS[format].playedTogether && !stage.endedEarly;
  return sentAt < stage.endedAt + (cameSuddenly ? BREAK : 0);
}

/** The channel's tournament, as a game that `/guess n` can reach. */
export async function playableTournament(context: Context): Promise<Playable<EntryOutcome>[]> {
  const tournament = await findTournament(context);
  if (!tournament || !wasStillOn(tournament, context.actor)) return [];
  const ifRunning = async <Result>(act: (running: Running) => Promise<Result>): Promise<Result | Refusal> =>
    isRunning(tournament) ? act(tournament) : { refused: 'tournament-over' };
  return [
    {
      ref: tournamentRef(tournament),
      isEntered: tournament.knockout
        ? isStillIn(tournament.knockout, context.actor.user)
        : await isEntered(context, tournament),
      shared: isOpen(tournament)
        ? {
            range: tournament.setup,
            game: { ...tournamentRef(tournament), round: await ownRound(context, tournament) },
          }
        : undefined,
      guess: (guess) => ifRunning((running) => guessIn(context, running, guess)),
      quit: () => ifRunning((running) => leaveEntry(context, running)),
      show: () => ifRunning((running) => showEntry(context, running)),
    },
  ];
}
