import { FORMATS } from '../rules/tournament/formats/index.ts';
import type { Tournament } from '../rules/tournament/tournament.ts';
import { BREAK, isRunning } from '../rules/tournament/tournament.ts';
import type { SoloGame } from '../store/records.ts';
import { type GameRefusal, play, type Visit } from './context.ts';
import type { Actor, World } from './services.ts';
import { type SoloOutcome, soloOutcome } from './solo/outcome.ts';
import { guessSolo, liveGames, quitSolo, slotOf } from './solo/playing.ts';
import { type EntryOutcome, guessIn, isEntered, leaveEntry, showEntry } from './tournaments/entering.ts';
import { tournamentHere } from './tournaments/records.ts';

export type GameOutcome = SoloOutcome | EntryOutcome;

/** A guess still on its way when a race ends was meant for the race, and must not cost a life elsewhere. */
function wasStillOn(tournament: Tournament, { sentAt }: Actor): boolean {
  const cameSuddenly = FORMATS[tournament.format].playedTogether && !tournament.endedEarly;
  return sentAt < tournament.deadline + (cameSuddenly ? BREAK : 0);
}

type Current = { solo: SoloGame } | { tournament: Tournament } | null;

/** The game last started, joined or opened among those playable here; failing that, the channel's tournament. */
async function currentGame(here: Visit): Promise<Current> {
  const { focus } = here.seat;
  const age = (name: string): number => (focus.includes(name) ? focus.indexOf(name) : focus.length);
  const [solo] = liveGames(here).sort((one, other) => age(slotOf(one)) - age(slotOf(other)));
  const tournament = await tournamentHere(here);
  if (!tournament || !(isRunning(tournament) || wasStillOn(tournament, here.actor)))
    return solo ? { solo } : null;
  if (!solo) return { tournament };
  return age(tournament.id) < age(slotOf(solo)) && (await isEntered(here, tournament))
    ? { tournament }
    : { solo };
}

function onCurrentGame(
  world: World,
  actor: Actor,
  onSolo: (here: Visit, game: SoloGame) => Promise<SoloOutcome | GameRefusal>,
  onTournament: (here: Visit, tournament: Tournament) => Promise<EntryOutcome | GameRefusal>,
): Promise<GameOutcome | GameRefusal> {
  return play(world, actor, async (here): Promise<GameOutcome | GameRefusal> => {
    const current = await currentGame(here);
    if (!current) return { refused: 'no-game' };
    if ('solo' in current) return onSolo(here, current.solo);
    return isRunning(current.tournament)
      ? onTournament(here, current.tournament)
      : { refused: 'tournament-over' };
  });
}

export function guessInCurrentGame(
  world: World,
  actor: Actor,
  guess: number,
): Promise<GameOutcome | GameRefusal> {
  return onCurrentGame(
    world,
    actor,
    (here, game) => guessSolo(here, game, guess),
    (here, tournament) => guessIn(here, tournament, guess),
  );
}

export const exitCurrentGame = (world: World, actor: Actor): Promise<GameOutcome | GameRefusal> =>
  onCurrentGame(world, actor, quitSolo, leaveEntry);

export const showCurrentGame = (world: World, actor: Actor): Promise<GameOutcome | GameRefusal> =>
  onCurrentGame(world, actor, async (here, game) => soloOutcome(here, game, 'shown'), showEntry);
