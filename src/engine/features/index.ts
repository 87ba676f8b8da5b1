import { SECOND } from '../../rules/time.ts';
import type { FeatureKind, JobOf, Subject } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { type ChannelOutcome, channelFeature } from '../channel.ts';
import { dailyFeature } from '../daily/post.ts';
import { type DuelOutcome, duelFeature } from '../duel/feature.ts';
import { isUnchanged } from '../jobs.ts';
import { scheduleFeature } from '../schedule/feature.ts';
import { seasonFeature } from '../season/feature.ts';
import { type Scope, transactNow } from '../services.ts';
import type { SoloOutcome } from '../solo.ts';
import type { EntryOutcome, KnockoutOutcome } from '../tournament/entering.ts';
import { tournamentFeature } from '../tournament/feature.ts';
import type { Feature } from './feature.ts';

export const FEATURES: { [K in FeatureKind]: Feature<K, GameOutcome> } = {
  tournament: tournamentFeature,
  channel: channelFeature,
  schedule: scheduleFeature,
  season: seasonFeature,
  daily: dailyFeature,
  duel: duelFeature,
};

export const featureOf = ({ kind }: Subject) => FEATURES[kind] as Feature<FeatureKind>;

export type GameOutcome = SoloOutcome | EntryOutcome | KnockoutOutcome | ChannelOutcome | DuelOutcome;

export async function advance(scope: Scope, job: JobOf<'advance'>): Promise<void> {
  const { place } = scope;
  const { id } = job.subject;
  const feature = featureOf(job.subject);
  await feature.onDeadline?.(scope, id);
  // A deadline that could not be applied, as in an outage, is retried.
  await transactNow(scope, [], async ({ tx, now }) => {
    const record = await tx.getIfReadable(feature.key(place, id));
    const deadline = (record && feature.deadline?.(record)) ?? null;
    if (deadline !== null && isUnchanged(await tx.getIfReadable(keys.job(place, job)), job))
      tx.put(keys.job(place, job), { ...job, dueAt: Math.max(deadline, now + SECOND) });
  });
}
