import { checkStillOpen, dealGame, giveUp, judge, progressOf } from '../../rules/game/game.ts';
import { type Review, reviewOf } from '../../rules/game/review.ts';
import {
  DIFFICULTIES,
  type GameOptions,
  type GameSettings,
  resolveGameSettings,
} from '../../rules/game/settings.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import type { GameRef, SoloGame } from '../../store/records.ts';
import type { Context, GameRefusal } from '../context.ts';
import { hasLapsed, scheduleLapse } from '../daily/lapse.ts';
import { noteDailyPlayed } from '../daily/records.ts';
import { dropFocus, focusOn, type Playable } from '../focus.ts';
import { cancelJob } from '../jobs.ts';
import { runPlayRequest } from '../play-request.ts';
import type { Actor, Services } from '../services.ts';
import { type SoloOutcome, soloOutcome } from './outcome.ts';
import { scoreSolo } from './scoring.ts';

/** How many finished games are kept for the Review and Play again buttons. */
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
    id: context.actor.id,
    private: isPrivate,
    daily: null,
    ...dealGame(setup, context.dice),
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
  return runPlayRequest(services, actor, ['solo'], async (context) => {
    const setup = resolveGameSettings(options, context.server.difficulty);
    return isRefusal(setup) ? setup : begin(context, setup, options.private ?? false);
  });
}

/** Someone who taps another's button gets a game of their own, on the same terms where those are still known. */
export function playAgain(
  services: Services,
  actor: Actor,
  owner: string,
  id: string,
): Promise<SoloOutcome | Refusal> {
  return runPlayRequest(services, actor, ['solo'], async (context): Promise<SoloOutcome | Refusal> => {
    const past = await context.tx.getIfReadable(keys.past(actor.place, owner));
    const game = past?.games.find((kept) => kept.id === id);
    return begin(context, game?.setup ?? DIFFICULTIES[context.server.difficulty], game?.private ?? false);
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
  if (daily) await cancelJob(tx, place, { kind: 'lapse', user });
  dropFocus(context, refOf(game));
  return { ...soloOutcome(context, game, event), score };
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
    await noteDailyPlayed(context, game.daily);
    scheduleLapse(context, context.actor.place, context.actor.user, context.server.calendar);
  }
  if (game.state !== 'playing') return { ...(await finish(context, game, 'guessed')), turn };
  context.session = { ...context.session, [slotOf(game)]: game };
  return { ...soloOutcome(context, game, 'guessed'), turn };
}

const quitSolo = (context: Context, game: SoloGame): Promise<SoloOutcome> =>
  finish(context, { ...game, ...giveUp(game) }, 'quit');

/** There is one daily puzzle a day, so however it is given up, it asks first. */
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
  return runPlayRequest(services, actor, ['solo', 'daily'], async (context): Promise<Result | Refusal> => {
    const game = liveGames(context).find((live) => live.id === id);
    if (!game) return { refused: 'old-card' };
    focusOn(context, refOf(game));
    return act(context, game);
  });
}

export const guessOnCard = (
  services: Services,
  actor: Actor,
  id: string,
  guess: number,
): Promise<SoloOutcome | GameRefusal> =>
  onCard(services, actor, id, (context, game) => guessSolo(context, game, guess));

export const tapOnCard = (
  services: Services,
  actor: Actor,
  id: string,
  guess: number,
): Promise<SoloOutcome | GameRefusal> =>
  onCard(services, actor, id, async (context, game) => {
    const ignored = checkStillOpen(progressOf(game), guess);
    return ignored ? { ...soloOutcome(context, game, 'shown'), ignored } : guessSolo(context, game, guess);
  });

/** A button can be hit by a slip of the thumb, so it asks first once there is something to lose. */
export const tapGiveUp = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, async (context, game) =>
    game.count > 0 ? soloOutcome(context, game, 'asked') : quitOrAsk(context, game),
  );

export const quitOnCard = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, quitOrAsk);

export const confirmQuit = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, quitSolo);

export const showCard = (services: Services, actor: Actor, id: string): Promise<SoloOutcome | Refusal> =>
  onCard(services, actor, id, async (context, game) => soloOutcome(context, game, 'shown'));

/** Only finished games are looked at, so a live secret cannot be reached from here. */
async function finishedGame(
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
