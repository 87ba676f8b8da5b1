import { createHash } from 'node:crypto';
import { RequestMethod, Routes } from 'discord.js';
import { MINUTE } from '../../rules/time.ts';
import type { JobOf } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Message } from '../../views/message.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import { payloadOf } from '../payload.ts';
import { mayAttachIn } from '../permissions.ts';
import type { Publisher, Publishing } from './publisher.ts';

/** A game that waits for a post goes on without it once it has been failing this long. */
const LONGEST_HOLD_UP = MINUTE;

function pin({ outbox }: Publishing, server: string, channel: string, messageId: string): Promise<unknown> {
  const build = async () => ({
    method: RequestMethod.Put,
    fullRoute: Routes.channelMessagesPin(channel, messageId),
  });
  // A message is worth having whether or not it can be pinned.
  return outbox.send({ server, lane: `pin ${channel}`, priority: 'edit', build }).catch(() => {});
}

export async function post(
  publishing: Publishing,
  publisher: Publisher,
  place: string,
  job: JobOf<'post'>,
): Promise<void> {
  const { services, client, outbox, failingSince, log } = publishing;
  const { subject, channel, notice } = job;
  const address = { place, id: subject.id };
  // For a few minutes Discord drops a second message with the same nonce, so one sent just before a crash is not doubled.
  const nonce = createHash('sha256').update(keys.job(place, job)).digest('hex').slice(0, 25);
  let isToBePinned = false;

  async function build() {
    const message: Message | null = await publisher.notice(publishing, address, notice);
    if (!message) return null;
    isToBePinned = message.pin === true;
    const { body, files } = await payloadOf(message, mayAttachIn(client, channel), log);
    const fullRoute = Routes.channelMessages(channel);
    return { method: RequestMethod.Post, fullRoute, body: { ...body, nonce, enforce_nonce: true }, files };
  }

  async function onFailure(err: unknown): Promise<null> {
    if (isFinalRefusal(err)) {
      log.warn({ err, server: place, channel }, 'Discord refused a post, and the game goes on without it');
      return null;
    }
    const since = failingSince.get(nonce) ?? services.now();
    failingSince.set(nonce, since);
    if (services.now() - since >= LONGEST_HOLD_UP)
      await publisher.notePost?.(services, address, notice, null);
    throw err;
  }

  const priority = notice.name === 'finished' ? 'result' : 'notice';
  const posted = (await outbox
    .send({ server: place, lane: `post ${channel}`, priority, build })
    .catch(onFailure)) as { id: string } | null;
  await publisher.notePost?.(services, address, notice, posted?.id ?? null);
  if (posted && isToBePinned) await pin(publishing, place, channel, posted.id);
}
