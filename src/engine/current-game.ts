import { FORMATS } from '../rules/tournament/formats/index.ts';
import type { Tournament } from '../rules/tournament/tournament.ts';
import { BREAK, isRunning } from '../rules/tournament/tournament.ts';
import type { SoloGame } from '../store/records.ts';
import { type Context, type GameRefusal, runPlayRequest } from './context.ts';
import type { Actor, Services } from './services.ts';
import { type SoloOutcome, soloOutcome } from './solo/outcome.ts';
import { guessSolo, liveGames, quitSolo, slotOf } from './solo/playing.ts';
import { type EntryOutcome, guessIn, isEntered, leaveEntry, showEntry } from './tournaments/entering.ts';
import { findTournament } from './tournaments/records.ts';

export type GameOutcome = SoloOutcome | EntryOutcome;

/** A guess still on its way when a race ends was meant for the race, and must not cost a life elsewhere. */
function wasStillOn(tournament: Tournament, { sentAt }: Actor): boolean {
  const cameSuddenly = FORMATS[tournament.format].playedTogether && !tournament.endedEarly;
  return sentAt < tournament.deadline + (cameSuddenly ? BREAK : 0);
}

type Current = { solo: SoloGame } | { tournament: Tournament } | null;

/** The game last started, joined or opened among those playable here; failing that, the channel's tournament. */
async function currentGame(context: Context): Promise<Current> {
  const { focus } = context.session;
  const age = (name: string): number => (focus.includes(name) ? focus.indexOf(name) : focus.length);
  const [solo] = liveGames(context).sort((one, other) => age(slotOf(one)) - age(slotOf(other)));
  const tournament = await findTournament(context);
  if (!tournament || !(isRunning(tournament) || wasStillOn(tournament, context.actor)))
    return solo ? { solo } : null;
  if (!solo) return { tournament };
  return age(tournament.id) < age(slotOf(solo)) && (await isEntered(context, tournament))
    ? { tournament }
    : { solo };
}

function onCurrentGame(
  services: Services,
  actor: Actor,
  onSolo: (context: Context, game: SoloGame) => Promise<SoloOutcome | GameRefusal>,
  onTournament: (context: Context, tournament: Tournament) => Promise<EntryOutcome | GameRefusal>,
): Promise<GameOutcome | GameRefusal> {
  return runPlayRequest(services, actor, async (context): Promise<GameOutcome | GameRefusal> => {
    const current = await currentGame(context);
    if (!current) return { refused: 'no-game' };
    if ('solo' in current) return onSolo(context, current.solo);
    return isRunning(current.tournament)
      ? onTournament(context, current.tournament)
      : { refused: 'tournament-over' };
  });
}

export function guessInCurrentGame(
  services: Services,
  actor: Actor,
  guess: number,
): Promise<GameOutcome | GameRefusal> {
  return onCurrentGame(
    services,
    actor,
    (context, game) => guessSolo(context, game, guess),
    (context, tournament) => guessIn(context, tournament, guess),
  );
}

export const exitCurrentGame = (services: Services, actor: Actor): Promise<GameOutcome | GameRefusal> =>
  onCurrentGame(services, actor, quitSolo, leaveEntry);

export const showCurrentGame = (services: Services, actor: Actor): Promise<GameOutcome | GameRefusal> =>
  onCurrentGame(services, actor, async (context, game) => soloOutcome(context, game, 'shown'), showEntry);
