import type { Client } from 'discord.js';
import type { Shared } from '../../engine/context.ts';
import type { Address, Services } from '../../engine/services.ts';
import type { FeatureKind, Notice } from '../../store/jobs.ts';
import type { Records } from '../../store/records.ts';
import type { Message } from '../../views/message.ts';
import type { Translator } from '../../views/translator.ts';
import type { Log } from '../log.ts';
import type { MemberDirectory } from '../members.ts';
import type { ChannelOrder } from '../outbox/order.ts';
import type { Outbox } from '../outbox/outbox.ts';
import type { ShownCards } from './shown.ts';

/** What the jobs that talk to Discord work with. */
export interface Publishing {
  services: Services;
  client: Client;
  outbox: Outbox;
  order: ChannelOrder;
  members: MemberDirectory;
  shown: ShownCards;
  /** All that a job says is shared, so this is the only translator that it has. */
  translatorFor(place: string, shared: Shared): Promise<Translator>;
  log: Log;
}

interface Scene extends Pick<Publishing, 'services' | 'client'> {
  t: Translator;
  address: Address;
}

type Drawn<Result> = Result | Promise<Result>;

/** A feature's words. Each is made from the record as it is sent. */
export interface Publisher<K extends FeatureKind> {
  /** A live card as it is now. With no `content`, an edit leaves the text above it as it was. */
  card(scene: Scene, record: Records[K], name: string): Drawn<Message>;
  /** The card as it is first posted, with its news and mentions. Null if it no longer needs posting. */
  opening(scene: Scene, record: Records[K], name: string): Drawn<Message | null>;
  /** The last edit of a card that another has replaced. Null if it needs none. */
  retired(scene: Scene, record: Records[K] | undefined, name: string): Drawn<Message | null>;
  /** A message that is never edited. Null if it no longer needs saying. */
  notice(scene: Scene, record: Records[K] | undefined, notice: Notice): Drawn<Message | null>;
}

export const WITHOUT_BUTTONS: Message = { keepsEmbed: true };
