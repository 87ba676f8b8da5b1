import { RequestMethod, Routes } from 'discord.js';
import type { Delivery } from '../../engine/features/cards.ts';
import { changeJob, nextRevision } from '../../engine/jobs.ts';
import { lineWithoutReward } from '../../rules/log.ts';
import type { Job, JobOf, WaitingCause } from '../../store/jobs.ts';
import { type Key, keys, prefixOf } from '../../store/keys.ts';
import { homeCard } from '../../views/home.ts';
import { logMessage } from '../../views/moderation.ts';
import { isPublicChannel } from '../permissions.ts';
import { noteDelivery } from './delivery.ts';
import { type RenderedMessage, renderPost } from './drawing.ts';
import { OWED_FOR } from './owed.ts';
import type { JobContext } from './publishers.ts';
import { findEarlierTry, sendOnce, type Try } from './send-once.ts';

/** Retires a card that was replaced after an attempt to post it, since that attempt may have got through. */
async function retireEarlierTry(context: JobContext, job: JobOf<'post'>): Promise<void> {
  const { subject, channel, tried } = job;
  const messageId = tried?.card && (await findEarlierTry(context, job, channel, tried.mark));
  if (!tried?.card || !messageId) return;
  const ticket = { subject, card: { name: tried.card, channel, isOver: true, step: 0 }, at: 0 };
  await noteDelivery(context, ticket, { how: 'posted', messageId });
}

const isResult = ({ notice }: JobOf<'post'>): boolean =>
  notice.name === 'finished' || notice.name === 'rerolled' || notice.isResult === true;

function pin({ outbox, place: server }: JobContext, channel: string, messageId: string): Promise<unknown> {
  const request = { method: RequestMethod.Put, fullRoute: Routes.channelMessagesPin(channel, messageId) };
  // A message is worth having whether or not it can be pinned.
  return outbox.send({ server, lane: `pin ${channel}`, priority: 'background', request }).catch(() => {});
}

/** The revision tells a job from an earlier one of the same name. It is 0 in those that format 3 stored. */
const postingOf = (context: JobContext, job: Job) => ({
  ...job,
  name: `${keys.job(context.place, job)}${job.revision || ''}`,
  noteTry: (attempt: Try) => changeJob(context, job, attempt),
});

/** Posts a card or a notice. Returns why it is still owed, if it is a result that Discord has refused. */
export async function post(context: JobContext, job: JobOf<'post'>): Promise<WaitingCause | null> {
  const { subject, notice } = job;
  const isOwed = isResult(job);
  const render = (used: JobContext) => renderPost(used, job);
  const { rendered, messageId, refusal } = await sendOnce(context, {
    ...postingOf(context, job),
    isOwed,
    render,
  });
  if (!rendered) return retireEarlierTry(context, job).then(() => null);
  if (refusal === 'deleted') {
    // A card is needed all the same, and a new revision gives it a new nonce.
    if (notice.name === 'card')
      await changeJob(context, job, { revision: nextRevision(), triedAt: undefined, tried: undefined });
    return null;
  }
  // Only a season can be given another channel once its own is gone.
  if (refusal && isOwed && (refusal !== 'channel-gone' || subject.kind === 'season')) return refusal;
  const delivery: Delivery = messageId ? { how: 'posted', messageId } : { how: 'refused' };
  if (rendered.ticket) await noteDelivery(context, rendered.ticket, delivery);
  if (rendered.message.pin && messageId) await pin(context, rendered.channel, messageId);
  return null;
}

export function postWelcome(context: JobContext, job: JobOf<'welcome'>): Promise<unknown> {
  const render = async () => ({
    channel: job.channel,
    message: homeCard(await context.translatorFor(context, job), null),
  });
  return sendOnce(context, { ...postingOf(context, job), isOwed: false, render });
}

async function renderLogLine(context: JobContext, key: Key<'line'>): Promise<RenderedMessage | null> {
  const { services, client, translatorFor, place } = context;
  const stored = await services.store.readIfReadable(key);
  if (!stored || services.now() - stored.at > OWED_FOR) return null;
  const { channel, language } = (await services.store.readIfReadable(keys.server(place)))?.log ?? stored;
  const about = stored.line.item?.values.channel;
  const line = about && !isPublicChannel(client, about) ? lineWithoutReward(stored.line) : stored.line;
  return { channel, message: logMessage(await translatorFor(context, { language }), line, stored.at) };
}

/** Posts a server's log lines, oldest first. Returns why one is still owed, which holds up the rest. */
export async function postLog(context: JobContext): Promise<WaitingCause | null> {
  const store = context.services.store.inBackground();
  for await (const chunk of store.keysUnder(prefixOf('line', context.place))) {
    for (const key of chunk) {
      const { refusal } = await sendOnce(context, {
        name: key,

        isOwed: true,
        triedAt: (await store.readIfReadable(key))?.triedAt,
        render: (used) => renderLogLine(used, key),
        noteTry: ({ triedAt }) =>
          store.transact([key], async (tx) => {
            const stored = await tx.get(key);
            if (stored) tx.put(key, { ...stored, triedAt });
          }),
      });
      if (refusal && refusal !== 'deleted') return refusal;
      await store.transact([key], async (tx) => tx.delete(key));
    }
  }
  return null;
}
