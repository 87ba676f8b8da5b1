import { forBoth, newDuel, SEATS } from '../../rules/duel/duel.ts';
import { abandon, endedAtOf, NOBODY, newPlay } from '../../rules/duel/match.ts';
import type { Person } from '../../rules/schema.ts';
import { dueMatches, type Knockout, type Match, roundsIn } from '../../rules/tournament/knockout.ts';
import type { Tournament } from '../../rules/tournament/tournament.ts';
import { keys } from '../../store/keys.ts';
import { isDamaged } from '../context.ts';
import { mayBeRated, saveDuel } from '../duel/records.ts';
import { focusFor } from '../playing.ts';
import type { TxContext } from '../services.ts';
import { saveTournament } from './records.ts';

async function openMatch(
  context: TxContext,
  tournament: Tournament,
  { lineup }: Knockout,
  [duel, match]: [string, Match],
): Promise<void> {
  const { now, dice } = context;
  const { place, channel, language, duration } = tournament;
  const { id, replay, round, seeds } = match;
  const players = forBoth((seat): Person => {
    const { user, name } = lineup[seeds[seat]] ?? NOBODY;
    return { user, name };
  });
  const isRated = !tournament.isMemberHosted || (await mayBeRated(context, players));
  const roundsLeft = roundsIn(lineup.length) + 1 - round;
  const knockout = { tournament: tournament.id, id, replay, seeds, roundsLeft };
  const stage = newPlay(newDuel(dice, now, duration), isRated);
  const origin = { id: duel, place, channel, language, isAgainstBot: false, mentions: true };
  const opened = await saveDuel(context, { ...origin, players, knockout, stage });
  for (const { user } of players) await focusFor(context, opened, user);
}

/** Ends a duel that the bracket no longer waits for. If one of its players has withdrawn, they have resigned. */
async function closeMatch(context: TxContext, id: string, withdrawn: number[]): Promise<void> {
  const match = await context.tx.getIfReadable(keys.duel(context.place, id));
  if (!match || endedAtOf(match) !== null) return;
  const quitter = SEATS.find((seat) => withdrawn.includes(match.knockout?.seeds[seat] ?? -1));
  // Otherwise the knockout was ended, and the card must not say who goes on.
  const knockout = quitter === undefined ? null : match.knockout;
  await saveDuel(context, abandon({ ...match, knockout }, quitter, context.now));
}

/** Opens and closes a knockout's duels to match its bracket. Safe to do twice. */
export async function syncMatches(context: TxContext, tournament: Tournament): Promise<void> {
  const { place, knockout } = tournament;
  if (!knockout?.bracket) return;
  const due = dueMatches(tournament);
  await saveTournament(context, { ...tournament, knockout: { ...knockout, duels: [...due.keys()] } });
  for (const old of knockout.duels.filter((duel) => !due.has(duel)))
    await closeMatch(context, old, knockout.bracket.withdrawn);
  for (const match of due) {
    const key = keys.duel(place, match[0]);
    const isOpen = (await isDamaged(context.tx, key)) || (await context.tx.get(key));
    if (!isOpen) await openMatch(context, tournament, knockout, match);
  }
}
