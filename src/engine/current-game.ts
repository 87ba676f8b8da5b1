import { commitmentOf } from '../rules/hunt.ts';
import { contains } from '../rules/range.ts';
import { type ChoiceAction, isRefusal, type Refusal } from '../rules/refusal.ts';
import { GAME_KINDS, type GameRef, isSameGame } from '../rules/session.ts';
import { FORMATS } from '../rules/tournament/formats.ts';
import { isGiveaway } from '../rules/tournament/settings.ts';
import { isInRounds, isOpen } from '../rules/tournament/tournament.ts';
import { keys } from '../store/keys.ts';
import { type ChannelOutcome, playableChannel } from './channel.ts';
import { type Context, type GameRefusal, latestTournamentIds, type Shared } from './context.ts';
import { FEATURES, type GameOutcome } from './features/index.ts';
import { checkMayPlay, isListedChannel, type Playable, runPlayRequest } from './playing.ts';
import { type Caller, type Scope, type TxContext, transactNow } from './services.ts';
import { playableSoloGames } from './solo.ts';
import { type EntryOutcome, guessIn } from './tournament/entering.ts';
import { tournamentsHere } from './tournament/records.ts';

type Game = Playable<GameOutcome>;

type Result = Promise<GameOutcome | GameRefusal>;

/** The game last started, joined or opened among those playable here; failing that, one that is open to all. */
function currentGame(games: Game[], focus: GameRef[]): Game | undefined {
  const entered = games.filter((game) => game.isEntered);
  for (const ref of focus) {
    const game = entered.find((candidate) => isSameGame(candidate.ref, ref));
    if (game) return game;
  }
  return entered[0] ?? games[0];
}

/** Filters out solo games while a shared game runs here, unless they were opened in this channel after it began. */
function reachableGames({ session, actor }: Context, games: Game[]): Game[] {
  const since = Math.max(...games.flatMap(({ sharedSince }) => sharedSince ?? []));
  if (!Number.isFinite(since)) return games;
  const openedHere = session.focus.filter(({ channel, at }) => channel === actor.channel && at >= since);
  return games.filter(
    ({ ref }) =>
      (ref.kind !== 'solo' && ref.kind !== 'daily') || openedHere.some((one) => isSameGame(one, ref)),
  );
}

async function allowedHere(context: Context, games: Game[]): Promise<Game[]> {
  const allowed: Game[] = [];
  for (const game of games) if (!(await checkMayPlay(context, [game.ref.kind]))) allowed.push(game);
  return allowed;
}

const isGiveawayGame = ({ choice }: Game): boolean => choice !== undefined && isGiveaway(choice);

/** The games that a guess could be for. A giveaway is one only where the channel has no other shared game. */
function gamesToGuessIn(context: Context, games: Game[]): Game[] {
  const hasOther = games.some(
    (game) => game.ref.kind === 'channel' || (game.choice && !isGiveawayGame(game)),
  );
  return reachableGames(context, hasOther ? games.filter((game) => !isGiveawayGame(game)) : games);
}

/** Unlike a guess, giving up reaches a solo game during a shared one, unless they have entered several here. */
function gamesToLeave(context: Context, games: Game[]): Game[] {
  const entries = games.filter(({ choice, isEntered }) => choice && isEntered);
  if (entries.length === 0) return games;
  const leavable = games.filter(({ ref, isEntered }) => isEntered && ref.kind !== 'channel');
  return entries.length > 1 ? reachableGames(context, leavable) : leavable;
}

function withCurrentGame(
  caller: Caller,
  choosing: { action: ChoiceAction; value?: string },
  act: (game: Game, all: Game[]) => Result,
): Result {
  return runPlayRequest(caller, GAME_KINDS, async (context) => {
    const games: Game[] = playableSoloGames(context);
    for (const feature of Object.values(FEATURES)) games.push(...((await feature.playable?.(context)) ?? []));
    const allowed = isListedChannel(context) ? games : await allowedHere(context, games);
    const meant = (choosing.action === 'leave' ? gamesToLeave : gamesToGuessIn)(context, allowed);
    const game = currentGame(meant, context.session.focus);
    if (!game) return (await checkMayPlay(context, [])) ?? { refused: 'no-game' };
    const choices = meant.flatMap((one) =>
      choosing.action === 'leave' && !one.isEntered ? [] : (one.choice ?? []),
    );
    return game.choice && choices.length > 1
      ? { refused: 'which-one', choices, ...choosing }
      : act(game, allowed);
  });
}

export function guessInCurrentGame(caller: Caller, guess: number): Result {
  return withCurrentGame(caller, { action: 'guess-in', value: `${guess}` }, async (game, all) => {
    const outcome = await game.guess(guess);
    if (!isRefusal(outcome) || outcome.refused !== 'out-of-range') return outcome;
    const other = all.find(
      (one) => one.shared && contains(one.shared.range, guess) && !game.choice && game.ref.kind !== 'channel',
    );
    return { ...outcome, fitsIn: other?.shared?.game };
  });
}

export const exitCurrentGame = (caller: Caller): Result =>
  withCurrentGame(caller, { action: 'leave' }, (game) => game.quit());

export const showCurrentGame = (caller: Caller): Result =>
  withCurrentGame(caller, { action: 'join' }, (game) => game.show());

interface ChatGuess {
  game: Shared;
  /** The commitment of the number that the guess was for. */
  hunt: string | undefined;
  result: EntryOutcome | ChannelOutcome | GameRefusal;
}

/** Plays a number typed in chat as a guess, but only in a game channel or during a race's round. */
export function guessInChat(caller: Caller, guess: number): Promise<ChatGuess | Refusal> {
  const { actor } = caller;
  return runPlayRequest(caller, ['channel', 'tournament'], async (context) => {
    const game = await context.tx.getIfReadable(keys.channel(actor.place, actor.channel));
    const [channelGame] = await playableChannel(context);
    const hunt = await readCommitment(context, actor.channel);
    if (game && channelGame) return { game, hunt, result: await channelGame.guess(guess) };
    const [tournament] = await tournamentsHere(context, actor.channel);
    const isRacing = tournament && isOpen(tournament) && FORMATS[tournament.format].playedTogether;
    if (!isRacing || !isInRounds(tournament)) return { refused: 'no-tournament' };
    return { game: tournament, hunt, result: await guessIn(context, tournament, guess) };
  });
}

async function readCommitment(context: TxContext, channel: string): Promise<string | undefined> {
  const { tx, place } = context;
  const game = await tx.getIfReadable(keys.channel(place, channel));
  const id = (await latestTournamentIds(context, channel)).tournament;
  const stage = id ? (await tx.getIfReadable(keys.tournament(place, id)))?.stage : undefined;
  const hunt = game?.current?.hunt ?? (stage?.phase === 'open' ? stage.hunt : null);
  return hunt ? commitmentOf(hunt) : undefined;
}

/** Returns the commitment of a channel's current shared number, so that a hint for an earlier one can be dropped. */
export const currentCommitmentIn = (scope: Scope, channel: string): Promise<string | undefined> =>
  transactNow(scope, [], (context) => readCommitment(context, channel));
