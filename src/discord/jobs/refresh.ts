import { RESTJSONErrorCodes as Code, RequestMethod, Routes } from 'discord.js';
import { changeCards, postMissingCards } from '../../engine/features/cards.ts';
import { featureOf } from '../../engine/features/index.ts';
import { isUnchanged, postponeJob } from '../../engine/jobs.ts';
import { type Card, withMessageLost, withoutStale } from '../../rules/cards.ts';
import { SECOND } from '../../rules/time.ts';
import type { JobOf, WaitingCause } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { payloadOf } from '../payload.ts';
import { mayAttachIn } from '../permissions.ts';
import { noteDelivery } from './delivery.ts';
import { type RenderedMessage, renderCard, renderRetired } from './drawing.ts';
import { despiteFilters, type JobContext } from './publishers.ts';

const SHORTEST_GAP = SECOND;
const THREAD_IS_ARCHIVED = 50083;
/** Error codes that mean the card is gone. After a hand-over it is another application's, which counts too. */
const IS_DELETED: number[] = [
  Code.UnknownMessage,
  Code.CannotEditMessageAuthoredByAnotherUser,
  Code.UnknownChannel,
];

type Edited = 'unchanged' | 'shown' | 'deleted' | 'archived' | 'refused';
type Posted = Card & { messageId: string };

const isPosted = (card: Card): card is Posted => card.messageId !== null;

/** Edits one card. `draw` is called again just before sending, so that the edit is up to date. */
async function edit(
  context: JobContext,

  { channel, messageId }: Posted,
  draw: (context: JobContext) => Promise<RenderedMessage | null>,
): Promise<[Edited, RenderedMessage | null]> {
  const { place, priority, client, outbox, shown, log } = context;
  let drawing = await draw(context);
  if (!drawing || shown.isShowing(messageId, drawing.message)) return ['unchanged', drawing];
  if (!client.guilds.cache.has(place)) return ['refused', drawing];
  let endEdit: ((hasArrived: boolean) => void) | undefined;

  async function build(used: JobContext) {
    endEdit?.(false);
    drawing = await draw(used);
    endEdit = drawing ? shown.beginEdit(messageId, drawing.message) : undefined;
    if (!drawing) return null;
    const { body, files } = await payloadOf(drawing.message, mayAttachIn(client, channel), log);
    // An edit keeps whatever it does not name, such as the picture before.
    const fullRoute = Routes.channelMessage(channel, messageId);
    return { method: RequestMethod.Patch, fullRoute, body: { attachments: [], ...body }, files };
  }

  try {
    await despiteFilters(context, (used) =>
      outbox.send({ server: place, lane: `edit ${channel}`, priority, request: () => build(used) }),
    );
    endEdit?.(true);
    return ['shown', drawing];
  } catch (err) {
    endEdit?.(false);
    if (!isPermanentApiError(err)) throw err;
    log.debug({ err, server: place, channel }, 'Discord refused to edit a card');
    if (err.code === THREAD_IS_ARCHIVED) return ['archived', drawing];
    return [IS_DELETED.includes(err.code) ? 'deleted' : 'refused', drawing];
  }
}

/** Syncs a subject's cards with its record: edits live cards, reposts lost ones and retires stale ones. Says if an edit is still owed. */
export async function refresh(context: JobContext, job: JobOf<'refresh'>): Promise<WaitingCause | null> {
  const { place, services } = context;
  const { subject } = job;
  const { id } = subject;
  const feature = featureOf(subject);
  const cards = await services.store.readIfReadable(keys.cards(place, subject.id));
  // A reply is redrawing it, and asks for this job again once it has arrived.
  if (cards?.live.filter(isPosted).some(({ messageId }) => context.shown.isBeingEdited(messageId)))
    return postponeJob(context, job, SHORTEST_GAP).then(() => null);
  let wasRefused = false;
  let isMissing = false;
  let hasEdited = false;

  // The newest is the one that is played on.
  for (const card of cards?.live.toReversed() ?? []) {
    isMissing ||= !isPosted(card);
    if (!isPosted(card)) continue;
    const draw = (used: JobContext) =>
      renderCard(used, subject, ({ messageId }) => messageId === card.messageId);
    const [edited, drawing] = await edit(context, card, draw);
    hasEdited ||= edited !== 'unchanged';
    wasRefused ||= edited === 'refused';
    if (edited === 'deleted' || edited === 'archived') {
      await changeCards(context, id, (all) => withMessageLost(all, card.messageId, edited === 'deleted'));
      isMissing = true;
    } else if (drawing?.ticket && drawing.isAwaited)
      await noteDelivery(context, drawing.ticket, { how: edited === 'refused' ? 'refused' : 'edited' });
  }
  if (isMissing) await postMissingCards(context, feature, id);

  for (const card of cards?.stale.filter(isPosted) ?? []) {
    const [edited] = await edit(context, card, (used) => renderRetired(used, subject, card));

    wasRefused ||= edited === 'refused';
    if (edited !== 'refused' && edited !== 'archived')
      await changeCards(context, id, (all) => withoutStale(all, card.messageId));
  }
  if (hasEdited && !isUnchanged(await services.store.readIfReadable(keys.job(place, job)), job))
    await postponeJob(context, job, Math.max(SHORTEST_GAP, feature.cards?.refreshGap ?? 0));
  return wasRefused && context.client.guilds.cache.has(place) ? 'cannot-post' : null;
}
