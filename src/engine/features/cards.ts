import {
  type Cards,
  isSameCard,
  type WantedCard,
  withMessage,
  withMessageLost,
  withoutStale,
} from '../../rules/cards.ts';
import type { FeatureKind, Notice, Subject } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Records } from '../../store/records.ts';
import { cancelJob } from '../jobs.ts';
import { type Address, type Services, type TxContext, transactNow } from '../services.ts';
import {
  cardPostTask,
  cardsOf,
  postTask,
  type RecordRules,
  requestRefresh,
  saveRecord,
  schedulePost,
  wantedCardsOf,
} from './feature.ts';

// Records what happened to a feature's cards on Discord: posted, edited, lost or retired.

/** Says which card a message shows, and when it was drawn. */
export interface CardTicket {
  subject: Subject;
  card: WantedCard;
  at: number;
}

/** Attached to a reply that does a job's work, so that the job can be cancelled once the reply is delivered. */
export type Ticket = CardTicket | { subject: Subject; notice: Notice };

/** The newest of a record's cards, which is the one that is played on. */
export async function liveCardOf<K extends FeatureKind>(
  { tx, now }: TxContext,
  rules: RecordRules<K>,
  address: Address,
  record: Records[K],
) {
  const card = wantedCardsOf(rules, record).at(-1) as WantedCard;
  const stored = (await cardsOf(tx, address)).live.find((one) => isSameCard(one, card));
  return {
    messageId: stored?.messageId ?? null,
    ticket: { subject: { kind: rules.kind, id: address.id }, card, at: now },
  };
}
export type LiveCard = Awaited<ReturnType<typeof liveCardOf>>;

export type Delivery =
  { how: 'posted'; messageId: string } | { how: 'edited' | 'edited-by-reply' | 'refused' };

export function noteCardShown<K extends FeatureKind>(
  services: Services,
  rules: RecordRules<K>,
  place: string,
  { subject, card, at }: CardTicket,
  delivery: Delivery,
): Promise<void> {
  const address = { place, id: subject.id };
  return transactNow(services, [rules.key(address), keys.cards(place, subject.id)], async (context) => {
    const { tx } = context;
    const record = await tx.getIfReadable(rules.key(address));
    if (!record) return;
    const cards = await cardsOf(tx, address);
    const unposted = cards.live.find((one) => isSameCard(one, card) && one.messageId === null);
    if (unposted) await cancelJob(tx, place, cardPostTask(subject, unposted));
    if (delivery.how === 'posted')
      tx.put(keys.cards(place, subject.id), withMessage(cards, card, delivery.messageId));
    const isCurrent = wantedCardsOf(rules, record).some(
      (one) => isSameCard(one, card) && one.step === card.step,
    );
    const started = isCurrent && rules.cards?.onShown?.(record, card.name, at, delivery.how === 'refused');
    if (started) await saveRecord(context, rules, address, started);
    // The record may have changed while the message was being sent.
    if (delivery.how === 'posted' || delivery.how === 'edited-by-reply')
      await requestRefresh(context, rules, address, record);
  });
}

/** Cancels a notice's job once a reply has posted it. A stale card that the reply overwrote needs no retiring. */
export function noteNoticePosted(
  { store }: Services,
  place: string,
  { subject, notice }: Exclude<Ticket, CardTicket>,
  messageId: string,
): Promise<void> {
  return store.transact([], async (tx) => {
    await cancelJob(tx, place, postTask(subject, '', notice));
    const cards = await cardsOf(tx, { place, id: subject.id });
    if (cards.stale.length > 0) tx.put(keys.cards(place, subject.id), withoutStale(cards, messageId));
  });
}

function changeCards({ store }: Services, address: Address, change: (cards: Cards) => Cards): Promise<void> {
  const key = keys.cards(address.place, address.id);
  return store.transact([key], async (tx) => {
    const cards = change(await cardsOf(tx, address));
    if (cards.live.length + cards.stale.length > 0) tx.put(key, cards);
    else tx.delete(key);
  });
}

export const noteCardLost = (
  services: Services,
  address: Address,
  messageId: string,
  isDeleted: boolean,
): Promise<void> => changeCards(services, address, (cards) => withMessageLost(cards, messageId, isDeleted));

export const noteCardRetired = (services: Services, address: Address, messageId: string): Promise<void> =>
  changeCards(services, address, (cards) => withoutStale(cards, messageId));

/** Schedules a new post of each card that was lost or refused, if it can still be played on. */
export function postMissingCards<K extends FeatureKind>(
  services: Services,
  rules: RecordRules<K>,
  address: Address,
): Promise<void> {
  const { place, id } = address;
  return transactNow(services, [rules.key(address), keys.cards(place, id)], async (context) => {
    const record = await context.tx.getIfReadable(rules.key(address));
    const cards = await cardsOf(context.tx, address);
    for (const card of cards.live.filter(({ messageId }) => messageId === null)) {
      const post = cardPostTask({ kind: rules.kind, id }, card);
      const isNeeded =
        record && wantedCardsOf(rules, record).some((one) => isSameCard(one, card) && !one.isOver);
      if (isNeeded && !(await context.tx.getIfReadable(keys.job(place, post))))
        schedulePost(context, place, post, rules.priority(record, 'cards'));
    }
  });
}
