import { createHash } from 'node:crypto';
import { RESTJSONErrorCodes, RequestMethod, Routes } from 'discord.js';
import type { Address } from '../../engine/jobs/publishing.ts';
import { hasJob, REFRESH_GAPS } from '../../engine/jobs/publishing.ts';
import { postponeJob } from '../../engine/jobs/stored-jobs.ts';
import type { JobOf } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import { payloadOf } from '../payload.ts';
import { mayAttachIn } from '../permissions.ts';
import type { Card, Publisher, Publishing } from './publisher.ts';

async function edit(
  publishing: Publishing,
  publisher: Publisher,
  address: Address,
  found: Card,
): Promise<void> {
  const { services, client, outbox, shown, log } = publishing;
  const { channel, messageId } = found;
  let card = found;
  let digest = '';

  async function build() {
    const fresh = (await publisher.cards?.(publishing, address))?.find((one) => one.messageId === messageId);
    if (!fresh) return null;
    card = fresh;
    digest = createHash('sha256').update(JSON.stringify(card.message)).digest('base64');
    if (digest === shown.get(messageId) && !card.isRedrawnByReplies) return null;
    const { body, files } = await payloadOf(card.message, mayAttachIn(client, channel), log);
    const fullRoute = Routes.channelMessage(channel, messageId);
    // An edit keeps whatever it does not name, such as the picture before.
    return { method: RequestMethod.Patch, fullRoute, body: { attachments: [], ...body }, files };
  }

  let isDeleted = false;
  try {
    await outbox.send({ server: address.place, lane: `edit ${channel}`, priority: 'edit', build });
    shown.set(messageId, digest);
  } catch (err) {
    if (!isFinalRefusal(err)) throw err;
    isDeleted = err.code === RESTJSONErrorCodes.UnknownMessage;
    log.debug({ err, server: address.place, channel }, 'Discord refused to edit a card');
  }
  if (card.isFinal || isDeleted) await publisher.noteEdit?.(services, address, card);
}

/** Makes a subject's cards show what its record holds. */
export async function refresh(
  publishing: Publishing,
  publisher: Publisher,
  place: string,
  job: JobOf<'refresh'>,
): Promise<void> {
  const { services } = publishing;
  const address = { place, id: job.subject.id };
  const cards = (await publisher.cards?.(publishing, address)) ?? [];
  for (const card of cards) await edit(publishing, publisher, address, card);
  const isCardOnItsWay = cards.length === 0 && (await hasJob(services, address, 'post'));
  const hasChanged = (await services.store.read(keys.job(place, job)))?.revision !== job.revision;
  if (isCardOnItsWay || hasChanged) await postponeJob(services, place, job, REFRESH_GAPS[job.subject.kind]);
}
