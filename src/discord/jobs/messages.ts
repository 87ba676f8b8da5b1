import { createHash } from 'node:crypto';
import { RequestMethod, Routes } from 'discord.js';
import { hasJob, REFRESH_GAPS } from '../../engine/jobs/publishing.ts';
import { postponeJob } from '../../engine/jobs/schedule.ts';
import { MINUTE } from '../../rules/time.ts';
import type { JobOf } from '../../store/jobs.ts';
import { nameOf } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { isFinalRefusal } from '../connection/errors.ts';
import type { Errand } from '../outbox/outbox.ts';
import { bodyOf } from '../payload.ts';
import type { Publisher, Publishing } from './publisher.ts';

/** A game that waits for a post goes on without it once it has been failing this long. */
const LONGEST_HOLD_UP = MINUTE;

/** Null where Discord refuses for good, as in a deleted channel: the game goes on without. */
async function unlessRefused({ outbox, log }: Publishing, errand: Errand): Promise<{ id: string } | null> {
  try {
    return (await outbox.send(errand)) as { id: string } | null;
  } catch (err) {
    if (!isFinalRefusal(err)) throw err;
    log.warn({ err, server: errand.server, lane: errand.lane }, 'Discord refused a message');
    return null;
  }
}

export async function post(
  publishing: Publishing,
  publisher: Publisher,
  place: string,
  job: JobOf<'post'>,
): Promise<void> {
  const { subject, channel, notice } = job;
  const address = { place, id: subject.id };
  // For a few minutes Discord drops a second message with the same nonce, so one sent just before a crash is not doubled.
  const nonce = createHash('sha256').update(nameOf(job)).digest('hex').slice(0, 25);
  const sending = unlessRefused(publishing, {
    server: place,
    lane: `post ${channel}`,
    priority: notice.name === 'finished' ? 'result' : 'notice',
    async build() {
      const message = await publisher.notice(publishing, address, notice);
      if (!message) return null;
      const body = { ...bodyOf(message), nonce, enforce_nonce: true };
      return { method: RequestMethod.Post, fullRoute: Routes.channelMessages(channel), body };
    },
  });
  const { services, failingSince } = publishing;
  const posted = await sending.catch(async (error: unknown) => {
    const since = failingSince.get(nonce) ?? services.now();
    failingSince.set(nonce, since);
    if (services.now() - since >= LONGEST_HOLD_UP) await publisher.notePost(services, address, notice, null);
    throw error;
  });
  await publisher.notePost(services, address, notice, posted?.id ?? null);
}

export async function refresh(
  publishing: Publishing,
  publisher: Publisher,
  place: string,
  job: JobOf<'refresh'>,
): Promise<void> {
  const { services } = publishing;
  const address = { place, id: job.subject.id };
  const gap = REFRESH_GAPS[job.subject.kind];
  const cards = await publisher.cards(publishing, address);
  for (const { channel, messageId } of cards) {
    await unlessRefused(publishing, {
      server: place,
      lane: `edit ${channel}`,
      priority: 'edit',
      async build() {
        const card = (await publisher.cards(publishing, address)).find(
          (fresh) => fresh.messageId === messageId,
        );
        if (!card) return null;
        return {
          method: RequestMethod.Patch,
          fullRoute: Routes.channelMessage(channel, messageId),
          body: bodyOf(card.message),
        };
      },
    });
  }
  const isCardOnItsWay = cards.length === 0 && (await hasJob(services, address, 'post'));
  const hasChanged = (await services.store.read(keys.job(place, job)))?.revision !== job.revision;
  if (isCardOnItsWay || hasChanged) await postponeJob(services, place, job, gap);
}
