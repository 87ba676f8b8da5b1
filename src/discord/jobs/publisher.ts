import type { Client } from 'discord.js';
import type QuickLRU from 'quick-lru';
import type { Address } from '../../engine/jobs/publishing.ts';
import type { Shared } from '../../engine/language.ts';
import type { Services } from '../../engine/services.ts';
import type { Grant } from '../../rules/role-grants.ts';
import type { Notice } from '../../store/jobs.ts';
import type { Message } from '../../views/message.ts';
import type { Translator } from '../../views/translator.ts';
import type { Log } from '../log.ts';
import type { Outbox } from '../outbox/outbox.ts';

/** What the jobs that talk to Discord work with. */
export interface Publishing {
  services: Services;
  client: Client;
  outbox: Outbox;
  /** All that a job says is shared, so this is the only translator that it has. */
  translatorFor(place: string, shared: Shared): Promise<Translator>;
  log: Log;
  /** When each post that is being retried first failed. */
  failingSince: QuickLRU<string, number>;
  /** A digest of what each card was last made to show, so that one which has not changed is left alone. */
  shown: QuickLRU<string, string>;
}

export interface Card {
  channel: string;
  messageId: string;
  message: Message;
  /** True where this edit is its last. */
  isFinal?: boolean;
  /** Then the last edit is no guide to what it shows now. */
  isRedrawnByReplies?: boolean;
}

export interface Roles {
  grants: Grant[];
  /** Each grant checks again that this person may give the role. */
  chosenBy: string | null;
  /** Whether the role moves from winner to winner. */
  moves: boolean;
}

/** What one feature tells the shared jobs. Each answer is read from the record when it is needed. */
export interface Publisher {
  /** Null if it no longer needs saying. */
  notice(publishing: Publishing, address: Address, notice: Notice): Promise<Message | null>;
  /** `messageId` is null where the notice was refused, or has failed for a minute and may yet follow. */
  notePost?(services: Services, address: Address, notice: Notice, messageId: string | null): Promise<void>;
  /** The messages that follow the record. */
  cards?(publishing: Publishing, address: Address): Promise<Card[]>;
  /** A card has had its last edit, or was found to be deleted. */
  noteEdit?(services: Services, address: Address, card: Card): Promise<void>;
  roles?(services: Services, address: Address): Promise<Roles | null>;
  changeGrants?(services: Services, address: Address, change: (grants: Grant[]) => Grant[]): Promise<void>;
}
