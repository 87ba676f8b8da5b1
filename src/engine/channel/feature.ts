import { gameWithout } from '../../rules/channel/game-channel.ts';
import { isRefusal } from '../../rules/refusal.ts';
import { isRemovedBy } from '../../store/jobs.ts';
import { listActive } from '../active-ids.ts';
import { forEachRecord } from '../bulk.ts';
import type { Feature } from '../features/contract.ts';
import { channelSetUp, closeChannel, closeGameChannel } from './managing.ts';
import { playableChannel } from './playing.ts';
import { channelRecord, saveGame } from './records.ts';

export const channelFeature: Feature<'channel'> = {
  ...channelRecord,
  onDeadline: async () => {},
  playable: playableChannel,
  remove: (services, place, removal) =>
    forEachRecord(
      services,
      'channel',
      place,
      async (context, game) => game && saveGame(context, place, gameWithout(game, isRemovedBy(removal))),
    ),
  list: (services, place) => listActive(services, channelRecord, place, 'gameChannels'),
  onChannelDeleted: async (context, address) => !isRefusal(await closeGameChannel(context, address)),
  managing: { ...channelSetUp, status: () => ({ state: 'running' }), stop: closeChannel },
};
