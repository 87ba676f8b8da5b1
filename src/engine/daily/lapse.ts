import { type Calendar, nextDayAt, todayOn } from '../../rules/calendar.ts';
import { giveUp } from '../../rules/game/game.ts';
import { scoreDaily, scoreGame, scorePuzzle } from '../../rules/scoring/player.ts';
import { keys } from '../../store/keys.ts';
import type { SoloGame } from '../../store/records.ts';
import { NEW_SERVER, serverOf } from '../context.ts';
import { scheduleJob } from '../jobs.ts';
import { updatePlayer } from '../players.ts';
import { type Services, type TxContext, transactNow } from '../services.ts';

/** Yesterday's puzzle may still be finished, and counts for yesterday; an older one has lapsed. */
export const hasLapsed = ({ daily }: SoloGame, calendar: Calendar, now: number): boolean =>
  daily !== null && daily.day < todayOn(calendar, now).day - 1;

export function scheduleLapse({ tx, now }: TxContext, place: string, user: string, calendar: Calendar): void {
  scheduleJob(tx, place, { kind: 'lapse', user }, nextDayAt(calendar, now));
}

/** Counts a puzzle that was left after a guess as lost. Nobody is there to be told, so the server's streak is spared. */
export async function scoreIfLapsed(
  context: TxContext,
  place: string,
  user: string,
  game: SoloGame | null,
): Promise<SoloGame | null> {
  const { tx, now } = context;
  if (!game?.daily || game.state !== 'playing' || game.count === 0) return null;
  const { calendar } = await serverOf(tx, place);
  if (!hasLapsed(game, calendar, now)) {
    scheduleLapse(context, place, user, calendar);
    return null;
  }
  const lost = { ...game, ...giveUp(game) };
  const { day, clues } = game.daily;
  const today = todayOn(calendar, now);
  await updatePlayer(tx, place, user, (before) => {
    const { streak } = NEW_SERVER;
    const { player } = clues
      ? scorePuzzle(before, streak, lost, 0, today)
      : scoreGame(before, streak, lost, today);
    return scoreDaily(player, lost, day, 0);
  });
  return lost;
}

export function lapseDaily(services: Services, place: string, user: string): Promise<void> {
  const key = keys.session(place, user);
  return transactNow(services, [key], async (context) => {
    const session = await context.tx.getIfReadable(key);
    const daily = session && (await scoreIfLapsed(context, place, user, session.daily));
    if (session && daily) context.tx.put(key, { ...session, daily });
  });
}
