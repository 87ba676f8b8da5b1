import type { Client } from 'discord.js';
import type QuickLRU from 'quick-lru';
import type { Address } from '../../engine/jobs/publishing.ts';
import type { Services } from '../../engine/services.ts';
import type { PrizeObstacle } from '../../rules/refusal.ts';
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
  t: Translator;
  log: Log;
  /** When each post that is being retried first failed. */
  failingSince: QuickLRU<string, number>;
}

export interface Card {
  channel: string;
  messageId: string;
  message: Message;
}

export interface RoleChange {
  role: string;
  user: string;
  /** Whoever chose the role. Each grant checks again that they may give it. */
  chosenBy: string | null;
}

export type RoleOutcome = 'granted' | 'refused' | PrizeObstacle;

/** What one feature tells the shared jobs. Each answer is read from the record when it is needed. */
export interface Publisher {
  /** Null if it no longer needs saying. */
  notice(publishing: Publishing, address: Address, notice: Notice): Promise<Message | null>;
  /** `messageId` is null where the notice was refused, or has failed for a minute and may yet follow. */
  notePost(services: Services, address: Address, notice: Notice, messageId: string | null): Promise<void>;
  /** The messages that follow the record. */
  cards(publishing: Publishing, address: Address): Promise<Card[]>;
  nextRoleChange(services: Services, address: Address): Promise<RoleChange | null>;
  noteRoleChange(
    services: Services,
    address: Address,
    change: RoleChange,
    outcome: RoleOutcome,
  ): Promise<void>;
}
