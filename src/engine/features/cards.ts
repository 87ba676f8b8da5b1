import { type Cards, isSameCard, type WantedCard, withMessage, withoutStale } from '../../rules/cards.ts';
import type { FeatureKind, Notice, Subject } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Records } from '../../store/records.ts';
import { cancelJob } from '../jobs.ts';
import { type Scope, type TxContext, transactNow } from '../services.ts';
import {
  cardPostTask,
  cardsOf,
  postTask,
  type RecordRules,
  requestRefresh,
  saveRecord,
  schedulePost,
  wantedAs,
} from './feature.ts';

// Records what happened to a feature's cards on Discord: posted, edited, lost or retired.

/** Says which card a message shows, and when it was drawn. */
export interface CardTicket {
  subject: Subject;
  card: WantedCard;
  at: number;
}

/** Attached to a reply that does a job's work, so that the job can be cancelled once the reply is delivered. */
export type Ticket = CardTicket | NoticeTicket;
type NoticeTicket = { subject: Subject; notice: Notice };

/** The newest of a record's cards, which is the one that is played on. */
export async function liveCardOf<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  id: string,
  record: Records[K],
) {
  const card = rules.cards?.wanted(record).at(-1) as WantedCard;
  const stored = (await cardsOf(context, id)).live.find((one) => isSameCard(one, card));
  return {
    messageId: stored?.messageId ?? null,
    ticket: { subject: { kind: rules.kind, id }, card, at: context.now },
  };
}
export type LiveCard = Awaited<ReturnType<typeof liveCardOf>>;

export type Delivery =
  { how: 'posted'; messageId: string } | { how: 'edited' | 'edited-by-reply' | 'refused' };

export function noteCardShown<K extends FeatureKind>(
  scope: Scope,
  rules: RecordRules<K>,
  { subject, card, at }: CardTicket,
  delivery: Delivery,
): Promise<void> {
  const { place } = scope;
  const { id } = subject;
  return transactNow(scope, [rules.key(place, id), keys.cards(place, id)], async (context) => {
    const { tx } = context;
    const record = await tx.getIfReadable(rules.key(place, id));
    if (!record) return;
    const cards = await cardsOf(context, id);
    const unposted = cards.live.find((one) => isSameCard(one, card) && one.messageId === null);
    if (unposted) await cancelJob(context, cardPostTask(subject, unposted));
    if (delivery.how === 'posted')
      tx.put(keys.cards(place, subject.id), withMessage(cards, card, delivery.messageId));
    const isCurrent = wantedAs(rules, record, card)?.step === card.step;
    const started = isCurrent && rules.cards?.onShown?.(record, card.name, at, delivery.how === 'refused');
    if (started) await saveRecord(context, rules, id, started);
    // The record may have changed while the message was being sent.
    if (delivery.how === 'posted' || delivery.how === 'edited-by-reply')
      await requestRefresh(context, rules, id, record);
  });
}

/** Cancels a notice's job once a reply has posted it. A stale card that the reply overwrote needs no retiring. */
export function noteNoticePosted(scope: Scope, ticket: NoticeTicket, messageId: string): Promise<void> {
  const { subject, notice } = ticket;
  return transactNow(scope, [], async (context) => {
    await cancelJob(context, postTask(subject, '', notice));
    const cards = await cardsOf(context, subject.id);
    if (cards.stale.length > 0)
      context.tx.put(keys.cards(scope.place, subject.id), withoutStale(cards, messageId));
  });
}

/** Records that a card has been lost or retired. */
export function changeCards(scope: Scope, id: string, change: (cards: Cards) => Cards): Promise<void> {
  const key = keys.cards(scope.place, id);
  return transactNow(scope, [key], async (context) => {
    const cards = change(await cardsOf(context, id));
    if (cards.live.length + cards.stale.length > 0) context.tx.put(key, cards);
    else context.tx.delete(key);
  });
}

/** Schedules a new post of each card that was lost or refused, if it can still be played on. */
export function postMissingCards(scope: Scope, rules: RecordRules<FeatureKind>, id: string): Promise<void> {
  const { place } = scope;
  return transactNow(scope, [rules.key(place, id), keys.cards(place, id)], async (context) => {
    const record = await context.tx.getIfReadable(rules.key(place, id));
    const cards = await cardsOf(context, id);
    for (const card of cards.live.filter(({ messageId }) => messageId === null)) {
      const post = cardPostTask({ kind: rules.kind, id }, card);
      const isNeeded = record && wantedAs(rules, record, card)?.isOver === false;
      if (isNeeded && !(await context.tx.getIfReadable(keys.job(place, post))))
        schedulePost(context, post, rules.priority(record, 'cards'));
    }
  });
}
