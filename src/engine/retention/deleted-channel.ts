import { keys } from '../../store/keys.ts';
import { agendaOf } from '../agenda.ts';
import { closeGameChannel } from '../channel/managing.ts';
import { serverOf } from '../context.ts';
import { deleteSchedule, schedulesOf } from '../schedules/records.ts';
import type { Services } from '../services.ts';
import { transactNow } from '../services.ts';

/** Those whose deletion would free something. */
export function channelsInUse({ store }: Services, place: string): Promise<Set<string>> {
  return store.transact([keys.server(place), keys.agenda(place)], async (tx) => {
    const { channels } = await serverOf(tx, place);
    const { gameChannels } = await agendaOf(tx, place);
    const scheduled = (await schedulesOf(tx, place)).map(({ channel }) => channel);
    return new Set([...channels, ...gameChannels, ...scheduled]);
  });
}

/** Frees what a deleted channel held: its game, its schedules, and its place on the list of channels to play in. */
export function noteChannelDeleted(services: Services, place: string, channel: string): Promise<void> {
  return transactNow(services, [], async (context) => {
    const { tx } = context;
    await closeGameChannel(context, { place, id: channel });
    for (const schedule of await schedulesOf(tx, place)) {
      if (schedule.channel === channel) await deleteSchedule(tx, place, schedule);
    }
    const server = await serverOf(tx, place);
    if (server.channels.includes(channel))
      tx.put(keys.server(place), { ...server, channels: server.channels.filter((id) => id !== channel) });
  });
}
