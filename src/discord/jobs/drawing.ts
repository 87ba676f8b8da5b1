import type { CardTicket } from '../../engine/features/cards.ts';
import { cardsOf, type Feature, wantedAs } from '../../engine/features/feature.ts';
import { FEATURES } from '../../engine/features/index.ts';
import { type TxContext, transactNow } from '../../engine/services.ts';
import type { Card } from '../../rules/cards.ts';
import type { FeatureKind, JobOf, Subject } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Message } from '../../views/message.ts';
import { type JobContext, PUBLISHERS, type Publisher } from './publishers.ts';

// Makes each message from its feature's record as it is now.

export interface RenderedMessage {
  message: Message;
  channel: string;
  /** Set for a live card. */
  ticket?: CardTicket;
  /** Whether a clock, or anything else, is waiting for this card. */
  isAwaited?: boolean;
}

async function load<K extends FeatureKind>(context: JobContext, { kind, id }: Subject<K>, language = 'en') {
  const { place } = context;
  const feature: Feature<K> = FEATURES[kind];
  const publisher: Publisher<K> = PUBLISHERS[kind];
  const key = feature.key(place, id);
  const read = async (inTx: TxContext) =>
    [await inTx.tx.getIfReadable(key), await cardsOf(inTx, id)] as const;
  const [record, cards] = await transactNow(context, [key, keys.cards(place, id), keys.server(place)], read);
  const t = await context.translatorFor(context, record ?? { language });
  return { feature, publisher, record, cards, drawing: { ...context, t } };
}

/** Renders the matching live card, or returns null. A clock that waits for it is shown as if it started now. */
export async function renderCard<K extends FeatureKind>(
  context: JobContext,
  subject: Subject<K>,
  isSought: (card: Card) => boolean,
): Promise<RenderedMessage | null> {
  const { feature, publisher, record, cards, drawing } = await load(context, subject);
  const stored = cards.live.find(isSought);
  const card = record && stored && wantedAs(feature, record, stored);
  if (!card || !publisher.cards) return null;
  const at = context.services.now();
  const asShown = feature.cards?.onShown?.(record, card.name, at, false) ?? record;
  const isOpening = stored.messageId === null && stored.isNews;
  const draw = (isOpening && publisher.cards.opening) || publisher.cards.live;
  const drawn = await draw(drawing, asShown, card.name);
  const message = stored.messageId === null && !isOpening ? { ...drawn, pings: undefined } : drawn;
  const ticket = { subject, card, at };
  return message && { message, channel: card.channel, ticket, isAwaited: asShown !== record };
}

export async function renderRetired<K extends FeatureKind>(
  context: JobContext,
  subject: Subject<K>,
  card: Card,
): Promise<RenderedMessage | null> {
  const { publisher, record, drawing } = await load(context, subject);
  const message = await publisher.cards?.retired(drawing, record, card);
  return message ? { message, channel: card.channel } : null;
}

/** Renders a post job's card or notice. A notice goes to its feature's current channel. */
export async function renderPost(
  context: JobContext,
  { subject, notice, channel }: JobOf<'post'>,
): Promise<RenderedMessage | null> {
  if (notice.name === 'card')
    return renderCard(context, subject, ({ serial, messageId }) => serial === notice.number && !messageId);
  const { publisher, record, drawing } = await load(context, subject, notice.language);
  const message = await publisher.notice?.(drawing, record, notice);
  return message ? { message, channel: record?.channel ?? channel } : null;
}
