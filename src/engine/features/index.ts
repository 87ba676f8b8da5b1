import type { FeatureKind } from '../../store/jobs.ts';
import { channelFeature } from '../channel/feature.ts';
import { dailyFeature } from '../daily/feature.ts';
import { duelFeature } from '../duel/feature.ts';
import { scheduleFeature } from '../schedule/feature.ts';
import { seasonFeature } from '../season/feature.ts';
import { tournamentFeature } from '../tournament/feature.ts';
import type { Feature } from './contract.ts';

export const FEATURES: { [K in FeatureKind]: Feature<K> } = {
  tournament: tournamentFeature,
  channel: channelFeature,
  schedule: scheduleFeature,
  season: seasonFeature,
  daily: dailyFeature,
  duel: duelFeature,
};
