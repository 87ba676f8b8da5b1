import { type Calendar, nextDayAt, todayOn } from '../rules/calendar.ts';
import { withoutHints } from '../rules/daily/puzzle.ts';
import { checkStillOpen, dealGame, endingOf, giveUp, judge, progressOf } from '../rules/game/game.ts';
import { type Review, reviewOf } from '../rules/game/review.ts';
import {
  DIFFICULTIES,
  type GameOptions,
  type GameSettings,
  resolveGameSettings,
} from '../rules/game/settings.ts';
import type { Turn } from '../rules/range.ts';
import { isRefusal, type Refusal } from '../rules/refusal.ts';
import {
  dayStreak,
  dropDaily,
  type Scored,
  type ServerStreak,
  scoreDaily,
  scoreGame,
  scorePuzzle,
} from '../rules/scoring.ts';
import { NEW_SERVER } from '../rules/server.ts';
import type { GameRef, SoloGame } from '../rules/session.ts';
import { keys } from '../store/keys.ts';
import { type Context, type GameRefusal, updatePlayer } from './context.ts';
import { noteDailyPlayed, noteDailySolved } from './daily/post.ts';
import { cancelJob, scheduleJob } from './jobs.ts';
import { countUse } from './limits.ts';
import { dropFocus, focusOn, type Playable, runPlayRequest } from './playing.ts';
import { countForSeason } from './season/records.ts';
import { type Caller, daysOutIn, type Scope, serverOf, type TxContext, transactNow } from './services.ts';

/** What a player is shown of a solo game. Its secret is only in `ending`, which is null while the game is live. */
export function soloOutcome(
  { actor, server, player, services }: Context,
  game: SoloGame,
  event: 'started' | 'already-playing' | 'shown' | 'guessed' | 'asked' | 'quit',
) {
  return {
    kind: 'solo' as const,
    event,
    id: game.id,
    owner: { user: actor.user, name: actor.name, avatar: actor.avatar },
    private: game.private || server.private,
    daily: game.daily && {
      ...game.daily,
      hasStreak: dayStreak(player, game.daily.day, daysOutIn(services, server)) > 0,
    },
    progress: game.daily?.clues ? withoutHints(progressOf(game)) : progressOf(game),
    turn: null as Turn | null,
    ending: endingOf(game),
    score: null as Score | null,
    /** Why a tap on an outdated card was not played. */
    ignored: null as Refusal | null,
  };
}
export type SoloOutcome = ReturnType<typeof soloOutcome>;

export type Played = Promise<SoloOutcome | GameRefusal>;

async function serverStreakAfter(
  context: Context,
  game: SoloGame,
  { streak }: Scored,
): Promise<ServerStreak> {
  const { user } = context.actor;
  const before = context.server.streak;
  // A private game does not affect the server's streak, since nobody else sees it.
  if (game.private && !game.daily) return before;
  // A player can end the server's streak only once a day, so that nobody can keep spoiling it for everyone.
  const isSpared =
    streak.current < before.current && (await countUse(context, { event: 'streak', user })) > 0;
  return isSpared ? before : streak;
}

/** Counts a finished game in the player's record, the server's streak and the season. */
async function scoreSolo(context: Context, game: SoloGame) {
  const { tx, server, actor, session } = context;
  const { daily } = game;
  const today = todayOn(server.calendar, context.now);
  const before = { ...context.player, name: actor.name };
  const scored = daily?.clues
    ? scorePuzzle(before, server.streak, game, daily.time, today)
    : scoreGame(before, server.streak, game, today);
  const streak = await serverStreakAfter(context, game, scored);
  const season = await countForSeason(context, scored.player, daily ? 'daily' : 'solo', scored.points);
  const player = daily
    ? scoreDaily(season.player, game, daily.day, daily.time, daysOutIn(context.services, server))
    : season.player;
  tx.put(keys.player(actor.place, actor.user), player);
  if (actor.where !== 'dm' && streak.current !== server.streak.current)
    tx.put(keys.server(actor.place), { ...server, streak });
  if (daily && game.state === 'won') await noteDailySolved(context, daily, game.count);
  return {
    points: scored.points,
    totalPoints: player.points,
    highScore: player.highScore,
    streak: player.streak,
    serverStreak: actor.where === 'dm' ? null : streak,
    /** The length of the server streak that this game has ended, or 0. */
    endedStreak: streak.current === 0 ? server.streak.current : 0,
    dayStreak: player.daily.streak,
    isNewBest: before.highScore > 0 && player.highScore > before.highScore,
    isDailyOpen: !daily && (session.daily?.state === 'playing' || session.daily?.daily?.day !== today.day),
    /** Whether the season will take no more points from this kind of game today. */
    isSeasonFull: season.isFull,
  };
}

export type Score = Awaited<ReturnType<typeof scoreSolo>>;

/** Yesterday's puzzle may still be finished, and counts for yesterday; an older one has expired. */
const hasExpired = ({ daily }: SoloGame, calendar: Calendar, now: number): boolean =>
  daily !== null && daily.day < todayOn(calendar, now).day - 1;

function scheduleExpiry(context: TxContext, user: string, calendar: Calendar): void {
  scheduleJob(context, { kind: 'lapse', user }, nextDayAt(calendar, context.now));
}

/** Scores an expired puzzle that had a guess as lost. Nobody would see it end, so the server's streak is kept. */
export async function scoreIfExpired(
  context: TxContext,
  user: string,
  game: SoloGame | null,
): Promise<SoloGame | null> {
  const { now } = context;
  if (!game?.daily || game.state !== 'playing' || game.count === 0) return null;
  const { calendar } = await serverOf(context);
  if (!hasExpired(game, calendar, now)) {
    scheduleExpiry(context, user, calendar);
    return null;
  }
  const lost = { ...game, ...giveUp(game) };
  const { day, clues } = game.daily;
  const today = todayOn(calendar, now);
  const out = daysOutIn(context.services, { calendar });
  await updatePlayer(context, user, (before) => {
    if (out.includes(day) || out.includes(day + 1)) return dropDaily(before, day, out);
    const { streak } = NEW_SERVER;
    const { player } = clues
      ? scorePuzzle(before, streak, lost, 0, today)
      : scoreGame(before, streak, lost, today);
    return scoreDaily(player, lost, day, 0, out);
  });
  return lost;
}

export function expireDaily(scope: Scope, user: string): Promise<void> {
  const key = keys.session(scope.place, user);
  return transactNow(scope, [key], async (context) => {
    const session = await context.tx.getIfReadable(key);
    const daily = session && (await scoreIfExpired(context, user, session.daily));
    if (session && daily) context.tx.put(key, { ...session, daily });
  });
}

/** How many finished games are kept for the Review and Play again buttons. */
const KEPT_GAMES = 5;

const slotOf = (game: SoloGame): 'solo' | 'daily' => (game.daily ? 'daily' : 'solo');

export const refOf = (game: SoloGame): GameRef => ({ kind: slotOf(game), id: game.id });

export function liveGames({ session, server, now }: Context): SoloGame[] {
  const isLive = (game: SoloGame | null): game is SoloGame =>
    game?.state === 'playing' && !hasExpired(game, server.calendar, now);
  return [session.solo, session.daily].filter(isLive);
}

function begin(context: Context, settings: GameSettings, isPrivate: boolean): SoloOutcome {
  const existing = context.session.solo;
  const game = existing ?? {
    id: context.actor.id,
    private: isPrivate,
    daily: null,
    ...dealGame(settings, context.dice),
  };
  if (!existing) context.session = { ...context.session, solo: game };
  focusOn(context, refOf(game));
  return soloOutcome(context, game, existing ? 'already-playing' : 'started');
}

export function startGame(caller: Caller, options: GameOptions & { private?: boolean }): Played {
  return runPlayRequest(caller, ['solo'], async (context) => {
    const settings = resolveGameSettings(options, context.server.difficulty);
    return isRefusal(settings) ? settings : begin(context, settings, options.private ?? false);
  });
}

/** Starts a game with an earlier game's settings, if still stored. Tapping another's button starts one's own game. */
export function playAgain(caller: Caller, owner: string, id: string): Played {
  return runPlayRequest(caller, ['solo'], async (context) => {
    const past = await context.tx.getIfReadable(keys.past(caller.place, owner));
    const game = past?.games.find((kept) => kept.id === id);
    return begin(context, game?.settings ?? DIFFICULTIES[context.server.difficulty], game?.private ?? false);
  });
}

async function finish(context: Context, ended: SoloGame, event: 'guessed' | 'quit'): Promise<SoloOutcome> {
  const { tx, now } = context;
  const { place, user } = context.actor;
  const { daily } = ended;
  const game = daily?.clues
    ? { ...ended, daily: { ...daily, time: Math.max(0, now - daily.openedAt) } }
    : ended;
  const score = await scoreSolo(context, game);
  const past = (await tx.get(keys.past(place, user)))?.games ?? [];
  tx.put(keys.past(place, user), { games: [...past, game].slice(-KEPT_GAMES) });
  context.session = { ...context.session, ...(daily ? { daily: game } : { solo: null }) };
  if (daily) await cancelJob(context, { kind: 'lapse', user });
  dropFocus(context, refOf(game));
  return { ...soloOutcome(context, game, event), score };
}

async function guessSolo(context: Context, before: SoloGame, guess: number): Played {
  // A puzzle gives no hint, not even for a repeat.
  const judged: ReturnType<typeof judge> =
    before.daily?.clues && before.guesses.includes(guess)
      ? { refused: 'already-missed', guess }
      : judge(before, guess);
  if (isRefusal(judged)) return { ...judged, about: slotOf(before) };
  const [next, turn] = judged;
  const game = { ...before, ...next };
  if (game.daily && game.count === 1) {
    await noteDailyPlayed(context, game.daily);
    scheduleExpiry(context, context.actor.user, context.server.calendar);
  }
  if (game.state !== 'playing') return { ...(await finish(context, game, 'guessed')), turn };
  context.session = { ...context.session, [slotOf(game)]: game };
  return { ...soloOutcome(context, game, 'guessed'), turn };
}

const quitSolo = (context: Context, game: SoloGame): Promise<SoloOutcome> =>
  finish(context, { ...game, ...giveUp(game) }, 'quit');

/** Quits a solo game. For the daily puzzle it always asks for confirmation, since there is only one a day. */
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
function withLiveGame(caller: Caller, id: string, act: (context: Context, game: SoloGame) => Played): Played {
  return runPlayRequest(caller, ['solo', 'daily'], async (context) => {
    const game = liveGames(context).find((live) => live.id === id);
    if (!game) return { refused: 'old-card' };
    focusOn(context, refOf(game));
    return act(context, game);
  });
}

export const guessOnCard = (caller: Caller, id: string, guess: number): Played =>
  withLiveGame(caller, id, (context, game) => guessSolo(context, game, guess));

export const tapOnCard = (caller: Caller, id: string, guess: number): Played =>
  withLiveGame(caller, id, async (context, game) => {
    const ignored = !game.daily?.clues && checkStillOpen(progressOf(game), guess);
    return ignored ? { ...soloOutcome(context, game, 'shown'), ignored } : guessSolo(context, game, guess);
  });

/** Handles the Give up button. It can be tapped by mistake, so it asks first once there is something to lose. */
export const tapGiveUp = (caller: Caller, id: string): Played =>
  withLiveGame(caller, id, async (context, game) =>
    game.count > 0 ? soloOutcome(context, game, 'asked') : quitOrAsk(context, game),
  );

export const quitOnCard = (caller: Caller, id: string): Played => withLiveGame(caller, id, quitOrAsk);

export const confirmQuit = (caller: Caller, id: string): Played => withLiveGame(caller, id, quitSolo);

export const showCard = (caller: Caller, id: string): Played =>
  withLiveGame(caller, id, async (context, game) => soloOutcome(context, game, 'shown'));

/** Finds a finished game by id. Live games are never returned, so their secrets cannot leak from here. */
async function finishedGame({ services, place, actor }: Caller, id: string): Promise<SoloGame | Refusal> {
  const past = await services.store.read(keys.past(place, actor.user));
  const session = await services.store.read(keys.session(place, actor.user));
  const games = [...(past?.games ?? []), session?.daily];
  return games.find((game) => game?.id === id && game.state !== 'playing') ?? { refused: 'review-gone' };
}

export async function reviewGame(caller: Caller, id: string): Promise<Review | Refusal> {
  const game = await finishedGame(caller, id);
  return isRefusal(game) ? game : reviewOf(game);
}
