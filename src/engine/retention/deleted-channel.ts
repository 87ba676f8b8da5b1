import { endEarly } from '../../rules/tournament/rounds.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { keys, prefixOf } from '../../store/keys.ts';
import { agendaOf } from '../agenda.ts';
import { closeGameChannel } from '../channel/managing.ts';
import { serverOf } from '../context.ts';
import { scheduleJob } from '../jobs/stored-jobs.ts';
import { deleteSchedule, schedulesOf } from '../schedules/records.ts';
import type { Services, TxContext } from '../services.ts';
import { transactNow } from '../services.ts';
import { tournamentRef } from '../tournaments/follow-ups.ts';
import { latestTournament, saveTournament } from '../tournaments/records.ts';

/** Those whose deletion would free something. */
export async function channelsInUse({ store }: Services, place: string): Promise<Set<string>> {
  const hosting: string[] = [];
  for await (const tournaments of store.recordsUnder(prefixOf('tournament', place))) {
    hosting.push(...tournaments.map(({ channel }) => channel));
  }
  return store.transact([keys.server(place), keys.agenda(place)], async (tx) => {
    const { channels } = await serverOf(tx, place);
    const { gameChannels } = await agendaOf(tx, place);
    const scheduled = (await schedulesOf(tx, place)).map(({ channel }) => channel);
    return new Set([...channels, ...gameChannels, ...scheduled, ...hosting]);
  });
}

async function retireTournaments(context: TxContext, place: string, channel: string): Promise<void> {
  const { tx, now } = context;
  const record = await tx.getIfReadable(keys.channel(place, channel));
  if (!record) return;
  const latest = await latestTournament(context, place, channel);
  if (latest && isRunning(latest)) await saveTournament(context, endEarly(latest, now));
  for (const id of [record.tournament, record.giveaway]) {
    if (id) scheduleJob(tx, place, { kind: 'retire', subject: tournamentRef({ id }) }, now);
  }
  // A game channel's record stays, since it says who holds its role.
  if (record.game) tx.put(keys.channel(place, channel), { ...record, tournament: null, giveaway: null });
  else tx.delete(keys.channel(place, channel));
}

/** Frees what a deleted channel held: its game, tournaments and schedules, and its place on the list of channels to play in. */
export function noteChannelDeleted(services: Services, place: string, channel: string): Promise<void> {
  return transactNow(services, [], async (context) => {
    const { tx } = context;
    await closeGameChannel(context, { place, id: channel });
    await retireTournaments(context, place, channel);
    for (const schedule of await schedulesOf(tx, place)) {
      if (schedule.channel === channel) await deleteSchedule(tx, place, schedule);
    }
    const server = await serverOf(tx, place);
    if (server.channels.includes(channel))
      tx.put(keys.server(place), { ...server, channels: server.channels.filter((id) => id !== channel) });
  });
}
