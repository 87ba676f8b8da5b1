import { contains } from '../rules/range.ts';
import type { Refusal } from '../rules/refusal.ts';
import { isRefusal } from '../rules/refusal.ts';
import { FORMATS } from '../rules/tournament/formats/index.ts';
import { isOpen } from '../rules/tournament/tournament.ts';
import type { GameRef } from '../store/records.ts';
import type { ChannelOutcome } from './channel/playing.ts';
import { playableChannel } from './channel/playing.ts';
import type { Context, GameRefusal } from './context.ts';
import { channelOf, runPlayRequest } from './context.ts';
import { playableDuel } from './duels/playing.ts';
import type { DuelOutcome } from './duels/summary.ts';
import type { Playable } from './focus.ts';
import { isSameGame } from './focus.ts';
import type { Shared } from './language.ts';
import type { Actor, Services } from './services.ts';
import type { SoloOutcome } from './solo/outcome.ts';
import { playableSoloGames } from './solo/playing.ts';
import type { EntryOutcome } from './tournaments/entering.ts';
import { guessIn } from './tournaments/entering.ts';
import { playableTournament } from './tournaments/playable.ts';
import { findTournament } from './tournaments/records.ts';

export type GameOutcome = SoloOutcome | EntryOutcome | ChannelOutcome | DuelOutcome;

type Result = Promise<GameOutcome | GameRefusal>;

/** For each kind of game, those that can be played by this person in this channel. */
const FINDERS: ((context: Context) => Promise<Playable<GameOutcome>[]>)[] = [
  playableSoloGames,
  playableTournament,
  playableChannel,
  playableDuel,
];

/** The game last started, joined or opened among those playable here; failing that, one that is open to all. */
function currentGame(games: Playable<GameOutcome>[], focus: GameRef[]): Playable<GameOutcome> | undefined {
  const entered = games.filter((game) => game.isEntered);
  for (const ref of focus) {
    const game = entered.find((candidate) => isSameGame(candidate.ref, ref));
    if (game) return game;
  }
  return entered[0] ?? games[0];
}

function onCurrentGame(
  services: Services,
  actor: Actor,
  act: (game: Playable<GameOutcome>, all: Playable<GameOutcome>[]) => Result,
): Result {
  return runPlayRequest(services, actor, async (context): Result => {
    const games: Playable<GameOutcome>[] = [];
    for (const playable of FINDERS) games.push(...(await playable(context)));
    const game = currentGame(games, context.session.focus);
    return game ? act(game, games) : { refused: 'no-game' };
  });
}

export function guessInCurrentGame(services: Services, actor: Actor, guess: number): Result {
  return onCurrentGame(services, actor, async (game, all) => {
    const outcome = await game.guess(guess);
    if (!isRefusal(outcome) || outcome.refused !== 'out-of-range') return outcome;
    const other = all.find(({ shared }) => shared && contains(shared.range, guess));
    return { ...outcome, fitsIn: other?.shared?.game };
  });
}

export const exitCurrentGame = (services: Services, actor: Actor): Result =>
  onCurrentGame(services, actor, (game) => game.quit());

export const showCurrentGame = (services: Services, actor: Actor): Result =>
  onCurrentGame(services, actor, (game) => game.show());

export interface ChatGuess {
  game: Shared;
  result: EntryOutcome | ChannelOutcome | GameRefusal;
}

/** A bare number in chat is a guess only where one is being hunted together; otherwise it is just chat. */
export function guessInChat(services: Services, actor: Actor, guess: number): Promise<ChatGuess | Refusal> {
  return runPlayRequest(services, actor, async (context): Promise<ChatGuess | Refusal> => {
    const { game } = await channelOf(context.tx, actor.place, actor.channel);
    const [channelGame] = await playableChannel(context);
    if (game && channelGame) return { game, result: await channelGame.guess(guess) };
    const tournament = await findTournament(context);
    const isRacing = tournament && isOpen(tournament) && FORMATS[tournament.format].playedTogether;
    if (!isRacing) return { refused: 'no-tournament' };
    return { game: tournament, result: await guessIn(context, tournament, guess) };
  });
}
