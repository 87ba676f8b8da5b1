import type { FeatureKind } from '../../store/jobs.ts';
import { channelFeature } from '../channel/feature.ts';
import { duelFeature } from '../duels/feature.ts';
import { scheduleFeature } from '../schedules/feature.ts';
import { seasonFeature } from '../seasons/feature.ts';
import { tournamentFeature } from '../tournaments/feature.ts';
import type { Feature } from './contract.ts';

export const FEATURES: { [K in FeatureKind]: Feature<K> } = {
  tournament: tournamentFeature,
  channel: channelFeature,
  schedule: scheduleFeature,
  season: seasonFeature,
  duel: duelFeature,
};
