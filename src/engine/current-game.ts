import type { Context, GameRefusal } from './context.ts';
import { runPlayRequest } from './context.ts';
import type { Playable } from './focus.ts';
import { isSameGame } from './focus.ts';
import type { Actor, Services } from './services.ts';
import type { SoloOutcome } from './solo/outcome.ts';
import { playableSoloGames } from './solo/playing.ts';
import type { EntryOutcome } from './tournaments/entering.ts';
import { playableTournament } from './tournaments/playable.ts';

export type GameOutcome = SoloOutcome | EntryOutcome;

type Result = Promise<GameOutcome | GameRefusal>;

/** For each kind of game, those that can be played by this person in this channel. */
const GAME_KINDS: ((context: Context) => Promise<Playable<GameOutcome>[]>)[] = [
  playableSoloGames,
  playableTournament,
];

/** The game last started, joined or opened among those playable here; failing that, one that is open to all. */
async function currentGame(context: Context): Promise<Playable<GameOutcome> | undefined> {
  const games: Playable<GameOutcome>[] = [];
  for (const playable of GAME_KINDS) games.push(...(await playable(context)));
  const entered = games.filter((game) => game.isEntered);
  for (const ref of context.session.focus) {
    const game = entered.find((candidate) => isSameGame(candidate.ref, ref));
    if (game) return game;
  }
  return entered[0] ?? games[0];
}

function onCurrentGame(
  services: Services,
  actor: Actor,
  act: (game: Playable<GameOutcome>) => Result,
): Result {
  return runPlayRequest(services, actor, async (context): Result => {
    const game = await currentGame(context);
    return game ? act(game) : { refused: 'no-game' };
  });
}

export const guessInCurrentGame = (services: Services, actor: Actor, guess: number): Result =>
  onCurrentGame(services, actor, (game) => game.guess(guess));

export const exitCurrentGame = (services: Services, actor: Actor): Result =>
  onCurrentGame(services, actor, (game) => game.quit());

export const showCurrentGame = (services: Services, actor: Actor): Result =>
  onCurrentGame(services, actor, (game) => game.show());
