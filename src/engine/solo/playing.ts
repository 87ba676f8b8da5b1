import { todayOn } from '../../rules/calendar.ts';
import { dealGame, giveUp, judge } from '../../rules/game/game.ts';
import { resolveSetup, type Setup, type Wish } from '../../rules/game/setup.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { scoreDaily, scoreGame } from '../../rules/scoring/player.ts';
import { DIRECT, keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import { focusOn, type GameRefusal, play, type Visit } from '../context.ts';
import type { Actor, World } from '../services.ts';
import { type Score, type SoloOutcome, soloOutcome } from './outcome.ts';

/** How many finished games are kept for the Review, Share and Play again buttons. */
const KEPT_GAMES = 5;

export const slotOf = (game: SoloGame): 'solo' | 'daily' => (game.daily ? 'daily' : 'solo');

/** Yesterday's daily puzzle may still be finished, and counts for yesterday; an older one has lapsed. */
export function liveGames({ seat, server, now }: Visit): SoloGame[] {
  const isLive = (game: SoloGame | null): game is SoloGame =>
    game?.state === 'playing' && (!game.daily || game.daily.day >= todayOn(server.calendar, now).day - 1);
  return [seat.solo, seat.daily].filter(isLive);
}

function begin(here: Visit, setup: Setup, isPrivate: boolean): SoloOutcome {
  focusOn(here, 'solo');
  if (here.seat.solo) return soloOutcome(here, here.seat.solo, 'already-playing');
  const game = { ...dealGame(setup, here.dice), id: here.actor.id, private: isPrivate, daily: null };
  here.seat = { ...here.seat, solo: game };
  return soloOutcome(here, game, 'started');
}

export function startGame(
  world: World,
  actor: Actor,
  wish: Wish & { private?: boolean },
): Promise<SoloOutcome | Refusal> {
  return play(world, actor, async (here) => {
    const setup = resolveSetup(wish, here.server.difficulty);
    return isRefusal(setup) ? setup : begin(here, setup, wish.private ?? false);
  });
}

export function playAgain(world: World, actor: Actor, id: string): Promise<SoloOutcome | Refusal> {
  return play(world, actor, async (here): Promise<SoloOutcome | Refusal> => {
    const past = await here.move.get(keys.past(actor.place, actor.user));
    const game = past?.games.find((kept) => kept.id === id);
    return game && !here.seat.solo ? begin(here, game.setup, game.private) : { refused: 'old-card' };
  });
}

async function finish(here: Visit, game: SoloGame): Promise<Score> {
  const { move, server, actor } = here;
  const { place, user, name } = actor;
  const scored = scoreGame({ ...here.player, name }, server.streak, game, todayOn(server.calendar, here.now));
  const player = game.daily ? scoreDaily(scored.player, game, game.daily.day) : scored.player;
  const past = (await move.get(keys.past(place, user)))?.games ?? [];
  move.put(keys.past(place, user), { games: [...past, game].slice(-KEPT_GAMES) });
  move.put(keys.player(place, user), player);
  if (place !== DIRECT && scored.streak !== server.streak) {
    move.put(keys.server(place), { ...server, streak: scored.streak });
  }
  here.seat = { ...here.seat, ...(game.daily ? { daily: game } : { solo: null }) };
  return {
    points: scored.points,
    totalPoints: player.points,
    highScore: player.highScore,
    streak: player.streak,
    serverStreak: place === DIRECT ? null : scored.streak,
    dayStreak: player.daily.streak,
  };
}

export async function guessSolo(
  here: Visit,
  before: SoloGame,
  guess: number,
): Promise<SoloOutcome | GameRefusal> {
  const judged = judge(before, guess);
  if (isRefusal(judged)) return { ...judged, about: slotOf(before) };
  const [next, turn] = judged;
  const game = { ...before, ...next };
  const outcome = { ...soloOutcome(here, game, 'guessed'), turn };
  if (game.state !== 'playing') return { ...outcome, score: await finish(here, game) };
  here.seat = { ...here.seat, [slotOf(game)]: game };
  return outcome;
}

export async function quitSolo(here: Visit, before: SoloGame): Promise<SoloOutcome> {
  const game = { ...before, ...giveUp(before) };
  return { ...soloOutcome(here, game, 'quit'), score: await finish(here, game) };
}

/** Acts on the game that a card shows, if that game is still going. */
function onCard<Result>(
  world: World,
  actor: Actor,
  id: string,
  act: (here: Visit, game: SoloGame) => Promise<Result>,
): Promise<Result | Refusal> {
  return play(world, actor, async (here): Promise<Result | Refusal> => {
    const game = liveGames(here).find((live) => live.id === id);
    return game ? act(here, game) : { refused: 'old-card' };
  });
}

export const guessOnCard = (
  world: World,
  actor: Actor,
  id: string,
  guess: number,
): Promise<SoloOutcome | GameRefusal> =>
  onCard(world, actor, id, (here, game) => guessSolo(here, game, guess));

export const quitOnCard = (world: World, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(world, actor, id, quitSolo);

export const showCard = (world: World, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(world, actor, id, async (here, game) => soloOutcome(here, game, 'shown'));
