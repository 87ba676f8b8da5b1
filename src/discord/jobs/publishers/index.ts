import type { FeatureKind } from '../../../store/jobs.ts';
import type { Publisher } from '../publisher.ts';
import { channelPublisher } from './channel.ts';
import { dailyPublisher } from './daily.ts';
import { duelPublisher } from './duel.ts';
import { schedulePublisher } from './schedule.ts';
import { seasonPublisher } from './season.ts';
import { tournamentPublisher } from './tournament.ts';

export const PUBLISHERS: { [K in FeatureKind]: Publisher<K> } = {
  tournament: tournamentPublisher,
  channel: channelPublisher,
  schedule: schedulePublisher,
  season: seasonPublisher,
  daily: dailyPublisher,
  duel: duelPublisher,
};
