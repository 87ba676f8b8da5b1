import type { FeatureKind, Removal } from '../../store/jobs.ts';
import type { Records } from '../../store/records.ts';
import type { ChannelOutcome } from '../channel/playing.ts';
import type { Context } from '../context.ts';
import type { DuelOutcome } from '../duel/summary.ts';
import type { Playable } from '../focus.ts';
import type { Address, Member, Members, Services, TxContext } from '../services.ts';
import type { SoloOutcome } from '../solo/outcome.ts';
import type { EntryOutcome, KnockoutOutcome } from '../tournament/entering.ts';
import type { RecordRules } from './saving.ts';
import type { SetUpRules } from './setting-up.ts';

export type GameOutcome = SoloOutcome | EntryOutcome | KnockoutOutcome | ChannelOutcome | DuelOutcome;

/** When it next begins or is posted, when it ends, or why it does neither. */
export type Status =
  { state: 'next' | 'begins' | 'ends'; at: number } | { state: 'running' | 'resting' | 'ended' };

/** What the panel needs of a feature that moderators set up. */
export interface Managing<Stored> extends SetUpRules<Stored> {
  /** Null once there is nothing left to do with it. */
  status(record: Stored, now: number): Status | null;
  stop(services: Services, member: Member, id: string, members: Members): Promise<unknown>;
}

/** All that the rest of the engine asks of a timed feature. No part is optional, so none can be forgotten. */
export interface Feature<K extends FeatureKind> extends RecordRules<K> {
  /** Does what has become due. It may be called early, and twice. */
  onDeadline(services: Services, address: Address, members: Members): Promise<unknown>;
  /** Those of its games that this person can reach here with `/guess n`. */
  playable(context: Context): Promise<Playable<GameOutcome>[]>;
  /** Takes people out of it, for a block, a reset or `/guess forget`. It may be called twice. */
  remove(services: Services, place: string, removal: Removal): Promise<void>;
  /** Those of a server that hold on to a channel. */
  list(services: Services, place: string): Promise<{ id: string; record: Records[K] }[]>;
  /** Gives whether that has stopped it. */
  onChannelDeleted(context: TxContext, address: Address): Promise<boolean>;
  /** Null where only players start it. */
  managing: Managing<Records[K]> | null;
}
