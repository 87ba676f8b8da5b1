import { todayOn } from '../../rules/calendar.ts';
import { dealGame, giveUp, judge } from '../../rules/game/game.ts';
import { type Review, reviewOf } from '../../rules/game/review.ts';
import { type GameOptions, type GameSettings, resolveGameSettings } from '../../rules/game/settings.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { scoreDaily, scoreGame } from '../../rules/scoring/player.ts';
import { keys } from '../../store/keys.ts';
import type { GameRef, SoloGame } from '../../store/records.ts';
import { type Context, type GameRefusal, runPlayRequest } from '../context.ts';
import { hasLapsed, scheduleLapse } from '../daily/lapse.ts';
import { dropFocus, focusOn, type Playable } from '../focus.ts';
import { cancelJob } from '../jobs.ts';
import { useLimit } from '../limits.ts';
import { countForSeason, requestRecap } from '../season/records.ts';
import type { Actor, Services } from '../services.ts';
import { type Score, type SoloOutcome, soloOutcome } from './outcome.ts';

/** How many finished games are kept for the Review, Share and Play again buttons. */
const KEPT_GAMES = 5;

const slotOf = (game: SoloGame): 'solo' | 'daily' => (game.daily ? 'daily' : 'solo');

export const refOf = (game: SoloGame): GameRef => ({ kind: slotOf(game), id: game.id });

export function liveGames({ session, server, now }: Context): SoloGame[] {
  const isLive = (game: SoloGame | null): game is SoloGame =>
    game?.state === 'playing' && !hasLapsed(game, server.calendar, now);
  return [session.solo, session.daily].filter(isLive);
}

function begin(context: Context, setup: GameSettings, isPrivate: boolean): SoloOutcome {
  const inHand = context.session.solo;
  const game = inHand ?? {
    ...dealGame(setup, context.dice),
    id: context.actor.id,
    private: isPrivate,
    daily: null,
  };
  if (!inHand) context.session = { ...context.session, solo: game };
  focusOn(context, refOf(game));
  return soloOutcome(context, game, inHand ? 'already-playing' : 'started');
}

export function startGame(
  services: Services,
  actor: Actor,
  options: GameOptions & { private?: boolean },
): Promise<SoloOutcome | Refusal> {
  return runPlayRequest(services, actor, async (context) => {
    const setup = resolveGameSettings(options, context.server.difficulty);
    return isRefusal(setup) ? setup : begin(context, setup, options.private ?? false);
  });
}

export function playAgain(services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> {
  return runPlayRequest(services, actor, async (context): Promise<SoloOutcome | Refusal> => {
    const past = await context.tx.get(keys.past(actor.place, actor.user));
    const game = past?.games.find((kept) => kept.id === id);
    return game && !context.session.solo ? begin(context, game.setup, game.private) : { refused: 'old-card' };
  });
}

async function finish(context: Context, game: SoloGame): Promise<Score> {
  const { tx, server, actor } = context;
  const { place, user, name } = actor;
  const today = todayOn(server.calendar, context.now);
  const scored = scoreGame({ ...context.player, name }, server.streak, game, today);
  // Nobody sees a game that its player made private. One person may end the streak at most once a day.
  const isSpared =
    (game.private && !game.daily) ||
    (scored.streak.current < server.streak.current &&
      (await useLimit(context, { place, event: 'streak', user })) > 0);
  const streak = isSpared ? server.streak : scored.streak;
  const season = await countForSeason(context, scored.player, slotOf(game), scored.points);
  const player = game.daily ? scoreDaily(season.player, game, game.daily.day) : season.player;
  const past = (await tx.get(keys.past(place, user)))?.games ?? [];
  tx.put(keys.past(place, user), { games: [...past, game].slice(-KEPT_GAMES) });
  tx.put(keys.player(place, user), player);
  if (actor.where !== 'dm' && streak.current !== server.streak.current) {
    tx.put(keys.server(place), { ...server, streak });
  }
  context.session = { ...context.session, ...(game.daily ? { daily: game } : { solo: null }) };
  if (game.daily) await cancelJob(tx, place, { kind: 'lapse', user });
  dropFocus(context, refOf(game));
  return {
    points: scored.points,
    totalPoints: player.points,
    highScore: player.highScore,
    streak: player.streak,
    serverStreak: actor.where === 'dm' ? null : streak,
    endedStreak: streak.current === 0 ? server.streak.current : 0,
    isSeasonFull: season.isFull,
    dayStreak: player.daily.streak,
  };
}

async function guessSolo(
  context: Context,
  before: SoloGame,
  guess: number,
): Promise<SoloOutcome | GameRefusal> {
  const judged = judge(before, guess);
  if (isRefusal(judged)) return { ...judged, about: slotOf(before) };
  const [next, turn] = judged;
  const game = { ...before, ...next };
  if (game.daily && game.count === 1) {
    await requestRecap(context, game.daily);
    scheduleLapse(context, context.actor.place, context.actor.user, context.server.calendar);
  }
  const outcome = { ...soloOutcome(context, game, 'guessed'), turn };
  if (game.state !== 'playing') return { ...outcome, score: await finish(context, game) };
  context.session = { ...context.session, [slotOf(game)]: game };
  return outcome;
}

async function quitSolo(context: Context, before: SoloGame): Promise<SoloOutcome> {
  const game = { ...before, ...giveUp(before) };
  return { ...soloOutcome(context, game, 'quit'), score: await finish(context, game) };
}

/** There is one daily puzzle a day, so a slip of the thumb must not end it. */
const quitOrAsk = async (context: Context, game: SoloGame): Promise<SoloOutcome> =>
  game.daily ? soloOutcome(context, game, 'asked') : quitSolo(context, game);

export function playableSoloGames(context: Context): Playable<SoloOutcome>[] {
  return liveGames(context).map((game) => ({
    ref: refOf(game),
    isEntered: true,
    guess: (guess) => guessSolo(context, game, guess),
    quit: () => quitOrAsk(context, game),
    show: async () => soloOutcome(context, game, 'shown'),
  }));
}

/** Acts on the game that a card shows, if that game is still going. */
function onCard<Result>(
  services: Services,
  actor: Actor,
  id: string,
  act: (context: Context, game: SoloGame) => Promise<Result>,
): Promise<Result | Refusal> {
  return runPlayRequest(services, actor, async (context): Promise<Result | Refusal> => {
    const game = liveGames(context).find((live) => live.id === id);
    return game ? act(context, game) : { refused: 'old-card' };
  });
}

export const guessOnCard = (
  services: Services,
  actor: Actor,
  id: string,
  guess: number,
): Promise<SoloOutcome | GameRefusal> =>
  onCard(services, actor, id, (context, game) => guessSolo(context, game, guess));

export const quitOnCard = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, quitOrAsk);

export const confirmQuit = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, quitSolo);

export const showCard = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, async (context, game) => soloOutcome(context, game, 'shown'));

/** Only finished games are looked at, so a live secret cannot be reached from here. */
export async function finishedGame(
  { store }: Services,
  { place, user }: Actor,
  id: string,
): Promise<SoloGame | Refusal> {
  const [past, session] = await Promise.all([
    store.read(keys.past(place, user)),
    store.read(keys.session(place, user)),
  ]);
  const games = [...(past?.games ?? []), session?.daily];
  return games.find((game) => game?.id === id && game.state !== 'playing') ?? { refused: 'review-gone' };
}

export async function reviewGame(services: Services, actor: Actor, id: string): Promise<Review | Refusal> {
  const game = await finishedGame(services, actor, id);
  return isRefusal(game) ? game : reviewOf(game);
}
