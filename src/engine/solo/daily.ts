import { nextDayAt, todayOn } from '../../rules/calendar.ts';
import { dealGame } from '../../rules/game/game.ts';
import { DIFFICULTIES } from '../../rules/game/setup.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import { dayStreak } from '../../rules/scoring/player.ts';
import { DIRECT, keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import { type Page, pageOf } from '../boards/boards.ts';
import { focusOn, play, type Visit } from '../context.ts';
import type { Actor, World } from '../services.ts';
import { type SoloOutcome, soloOutcome } from './outcome.ts';
import { finishedGame } from './past-games.ts';
import { liveGames } from './playing.ts';

/** A finished daily puzzle, with today's table unless this is a DM. */
export interface DailyResult {
  kind: 'daily-result';
  game: SoloOutcome;
  dayStreak: number;
  nextAt: number;
  table: Page | null;
}

function resultOf(here: Visit, game: SoloGame): DailyResult & { day: number } {
  const { calendar } = here.server;
  const { day } = todayOn(calendar, here.now);
  return {
    kind: 'daily-result',
    game: soloOutcome(here, game, 'shown'),
    dayStreak: dayStreak(here.player, day),
    nextAt: nextDayAt(calendar, here.now),
    table: null,
    day,
  };
}

export async function openDaily(world: World, actor: Actor): Promise<SoloOutcome | DailyResult | Refusal> {
  const opened = await play(world, actor, async (here) => {
    const { day, date } = todayOn(here.server.calendar, here.now);
    const last = here.seat.daily;
    if (last && liveGames(here).includes(last)) {
      focusOn(here, 'daily');
      return soloOutcome(here, last, 'shown');
    }
    if (last?.daily && last.daily.day >= day) return resultOf(here, last);
    const barredUntil = (await here.move.get(keys.bar(actor.place, 'daily', actor.user)))?.dueAt ?? 0;
    if (barredUntil > here.now) return { refused: 'daily-played', nextAt: barredUntil } satisfies Refusal;
    const game = {
      ...dealGame(DIFFICULTIES.liar, here.dice),
      id: actor.id,
      private: true,
      daily: { day, date },
    };
    here.seat = { ...here.seat, daily: game };
    focusOn(here, 'daily');
    return soloOutcome(here, game, 'started');
  });
  if (isRefusal(opened) || opened.kind === 'solo' || actor.place === DIRECT) return opened;
  return { ...opened, table: await pageOf(world, actor, 'daily', opened.day, 0) };
}

export async function dailyToShare(world: World, actor: Actor, id: string): Promise<DailyResult | Refusal> {
  const game = await finishedGame(world, actor, id);
  return isRefusal(game) ? game : play(world, actor, async (here) => resultOf(here, game));
}
