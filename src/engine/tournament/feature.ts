import type { Refusal } from '../../rules/refusal.ts';
import { takeBack, withGrant } from '../../rules/role-grants.ts';
import { FORMATS } from '../../rules/tournament/formats.ts';
import { isStillIn } from '../../rules/tournament/knockout.ts';
import { mayBeRerolled } from '../../rules/tournament/result.ts';
import { BREAK, endEarly } from '../../rules/tournament/rounds.ts';
import { isGiveaway } from '../../rules/tournament/settings.ts';
import {
  isInBracket,
  isOpen,
  isOrganiser,
  isRunning,
  type Running,
  type Tournament,
  withoutPerson,
} from '../../rules/tournament/tournament.ts';
import type { Removal } from '../../store/jobs.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import type { Context } from '../context.ts';
import { type Feature, requestRefresh, type Status } from '../features/feature.ts';
import { scheduleJob } from '../jobs.ts';
import type { Playable } from '../playing.ts';
import { type Actor, forEachRecord, type TxContext } from '../services.ts';
import { chooseWinners } from './awards.ts';
import { settleTournament } from './ending.ts';
import { type Entry, guessOrJoin, isEntered, leaveEntry, ownRound, showEntry } from './entering.ts';
import { tournamentSetUpRules } from './hosting.ts';
import {
  choiceOf,
  loadTournament,
  removeEntrant,
  saveTournament,
  tournamentRecord,
  tournamentRef,
  tournamentsHere,
} from './records.ts';

/** Whether a guess was sent while the tournament ran. One in flight as a race ends must not cost a life elsewhere. */
function wasRunningWhenSent({ stage, format }: Tournament, { sentAt }: Actor): boolean {
  if (!('endedAt' in stage)) return true;
  const cameSuddenly = FORMATS[format].playedTogether && !stage.endedEarly;
  return sentAt < stage.endedAt + (cameSuddenly ? BREAK : 0);
}

/** The channel's tournament and giveaways, as games that `/guess n` can reach. */
async function playableTournaments(context: Context): Promise<Playable<Entry>[]> {
  const games: Playable<Entry>[] = [];
  for (const tournament of await tournamentsHere(context, context.actor.channel)) {
    if (!wasRunningWhenSent(tournament, context.actor)) continue;
    const ifRunning = async <Result>(
      act: (running: Running) => Promise<Result>,
    ): Promise<Result | Refusal> =>
      isRunning(tournament) ? act(tournament) : { refused: 'tournament-over' };
    games.push({
      ref: tournamentRef(tournament),
      choice: choiceOf(tournament),
      isEntered: isInBracket(tournament)
        ? isStillIn(tournament.knockout, context.actor.user)
        : await isEntered(context, tournament),
      sharedSince: isRunning(tournament) && !tournament.knockout ? tournament.since : undefined,
      shared: isOpen(tournament)
        ? {
            range: tournament.gameSettings,
            game: { ...tournamentRef(tournament), round: await ownRound(context, tournament) },
          }
        : undefined,
      guess: (guess) => ifRunning((running) => guessOrJoin(context, running, guess)),
      quit: () => ifRunning((running) => leaveEntry(context, running)),
      show: () => ifRunning((running) => showEntry(context, running)),
    });
  }
  return games;
}

/** Takes back a blocked winner's prize. Their place stays theirs, hidden, until it is rerolled. */
async function removeFromResult(context: TxContext, ended: Tournament, user: string): Promise<void> {
  if (!isGiveaway(ended)) return;
  await saveTournament(context, { ...ended, grants: takeBack(ended.grants, (grant) => grant.user === user) });
  if (await context.tx.getIfReadable(keys.entrant(ended.place, ended.id, user)))
    await requestRefresh(context, tournamentRecord, ended.id, ended);
}

async function returnToResults(context: TxContext, user: string): Promise<void> {
  const { place } = context;
  const tournaments = await context.services.store.allUnder(prefixOf('tournament', place));
  for (const { id } of tournaments.filter(isGiveaway)) {
    const ended =
      (await context.tx.getIfReadable(keys.entrant(place, id, user))) &&
      (await context.tx.get(keys.tournament(place, id)));
    if (!ended) continue;
    const { prize, awards, grants } = ended;
    if (prize && awards.some((award) => award.user === user))
      await saveTournament(context, { ...ended, grants: withGrant(grants, user, prize) });
    await requestRefresh(context, tournamentRecord, ended.id, ended);
  }
}

/** Removes a person. A block ends their entry, and alters no result but a giveaway's. Forgetting erases them. */
async function removeFrom(
  context: TxContext,
  id: string,
  tournament: Tournament | undefined,
  { cause, user }: Removal,
): Promise<void> {
  if (user === null) return;
  if (!tournament) return context.tx.delete(keys.entrant(context.place, id, user));
  if (cause === 'block' && tournament.stage.phase !== 'over') return removeEntrant(context, tournament, user);
  if (cause === 'block') return removeFromResult(context, tournament, user);
  // Ban a forgotten organiser, who could otherwise win their own prize, or host a second tournament.
  if (isRunning(tournament) && isOrganiser(tournament, user))
    context.tx.put(keys.ban(context.place, id, user), {});
  const cleaned = withoutPerson(tournament, user);
  await saveTournament(context, cleaned);
  await removeEntrant(context, cleaned, user);
}

function statusOf(tournament: Tournament, now: number): Status | null {
  const { stage, format } = tournament;
  if (!isRunning(tournament)) return mayBeRerolled(tournament, now) ? { state: 'ended' } : null;
  if (stage.phase === 'lobby') return { state: 'begins', at: stage.deadline };
  return stage.phase === 'open' && !FORMATS[format].playedTogether
    ? { state: 'ends', at: stage.deadline }
    : { state: 'running' };
}

export const tournamentFeature: Feature<'tournament', Entry> = {
  ...tournamentRecord,
  async onDeadline(scope, id) {
    if ((await settleTournament(scope, id))?.awarding === 'choosing') await chooseWinners(scope, id);
  },
  playable: playableTournaments,
  unblock: returnToResults,
  async remove(scope, removal) {
    if (removal.cause === 'reset') return;
    await forEachRecord(scope, 'tournament', (context, tournament, { what: id }) =>
      removeFrom(context, id, tournament, removal),
    );
  },
  panel: {
    ...tournamentSetUpRules,
    list: async (scope) =>
      (await scope.services.store.allUnder(prefixOf('tournament', scope.place))).map((record) => ({
        id: record.id,
        record,
      })),
    async onChannelDeleted(context, id) {
      const { tx, now } = context;
      const tournament = await loadTournament(context, id);
      if (!tournament) return false;
      if (isRunning(tournament)) await saveTournament(context, endEarly(tournament, now));
      scheduleJob(context, { kind: 'retire', subject: tournamentRef({ id }) }, now);
      tx.delete(keys.latest(context.place, tournament.channel));
      return isRunning(tournament);
    },

    status: statusOf,
  },
};
