import { nextDayAt, todayOn } from '../../rules/calendar.ts';
import { dealPuzzle, levelOn, PUZZLE } from '../../rules/daily/puzzle.ts';
import { newGame } from '../../rules/game/game.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { dayStreak } from '../../rules/scoring.ts';
import type { SoloGame } from '../../rules/session.ts';
import { type Page, pageOf } from '../boards.ts';
import type { Context } from '../context.ts';
import { activeLimit } from '../limits.ts';
import { focusOn, runPlayRequest } from '../playing.ts';
import { type Caller, daysOutIn } from '../services.ts';
import { liveGames, refOf, type SoloOutcome, scoreIfExpired, soloOutcome } from '../solo.ts';

/** A finished daily puzzle. `table` is today's, and is filled in afterwards unless this is a DM. */
function resultOf(context: Context, game: SoloGame) {
  const { calendar } = context.server;
  const { day } = todayOn(calendar, context.now);
  return {
    kind: 'daily-result' as const,
    game: soloOutcome(context, game, 'shown'),
    dayStreak: dayStreak(context.player, day, daysOutIn(context.services, context.server)),
    nextAt: nextDayAt(calendar, context.now),
    table: null as Page | null,
    day,
  };
}

export type DailyResult = ReturnType<typeof resultOf>;

export async function openDaily(caller: Caller): Promise<SoloOutcome | DailyResult | Refusal> {
  const { services, actor } = caller;
  const opened = await runPlayRequest(caller, ['daily'], async (context) => {
    const { day, date } = todayOn(context.server.calendar, context.now);
    const last = context.session.daily;
    if (last && liveGames(context).includes(last)) {
      focusOn(context, refOf(last));
      return soloOutcome(context, last, 'shown');
    }
    if (last?.daily && last.daily.day >= day) return resultOf(context, last);
    const played = await activeLimit(context, { event: 'daily', user: actor.user });
    if (played) return { refused: 'daily-played', nextAt: played.until } satisfies Refusal;
    await scoreIfExpired(context, actor.user, last);
    const level = levelOn(date);
    const { secret, clues } = dealPuzzle(context.dice, level);
    const game = {
      ...newGame(PUZZLE, secret),
      id: actor.id,
      private: true,
      daily: { day, date, clues, level, openedAt: context.now, time: 0, isShared: false },
    };
    context.session = { ...context.session, daily: game };
    focusOn(context, refOf(game));
    return soloOutcome(context, game, 'started');
  });
  if (isRefusal(opened) || opened.kind === 'solo' || actor.where === 'dm') return opened;
  return { ...opened, table: await pageOf(services, actor, 'daily', opened.day, 0) };
}

export function shareDaily(caller: Caller, id: string): Promise<DailyResult | Refusal> {
  return runPlayRequest(caller, ['daily'], async (context) => {
    const game = context.session.daily;
    if (game?.id !== id || !game.daily || game.state === 'playing') return { refused: 'review-gone' };
    if (game.daily.isShared) return { refused: 'already-shared' };
    context.session = { ...context.session, daily: { ...game, daily: { ...game.daily, isShared: true } } };
    return resultOf(context, game);
  });
}
