import { createHash } from 'node:crypto';
import { type APIMessage, DiscordAPIError, RequestMethod, Routes, SnowflakeUtil } from 'discord.js';
import { changeJob } from '../../engine/jobs.ts';
import { SECOND } from '../../rules/time.ts';
import type { JobOf, Task } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import type { Message } from '../../views/message.ts';
import type { Translator } from '../../views/translator.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { bodyOf, payloadOf } from '../payload.ts';
import { mayAttachIn, mayReadHistoryIn } from '../permissions.ts';
import { noteDelivery } from './delivery.ts';
import { type RenderedMessage, renderPost } from './drawing.ts';
import type { JobContext } from './publishers.ts';

/** A retry within this time relies on the nonce. A later one first looks for the post in the channel's history. */
const TRUSTS_NONCE_FOR = 10 * SECOND;
/** Allows for this machine's clock being ahead of Discord's. */
const CLOCK_MARGIN = 2 * SECOND;

/** A hash by which to find a post in a channel's history, made of the parts that edits leave alone. */
function fingerprintOf(content = '', title?: string, rows: object[] = []): string {
  const lastButton = JSON.stringify(rows)
    .match(/"custom_id":"[^"]*"/g)
    ?.at(-1);
  const lastLine = title && lastButton ? '' : content.trim().split('\n').at(-1);
  return createHash('sha256').update([title, lastButton, lastLine].join()).digest('base64').slice(0, 16);
}

const fingerprintOfRendered = ({ message }: RenderedMessage): string =>
  fingerprintOf(message.content, message.embed?.title, message.rows);

/** Looks in the channel for a message that got through without the bot learning of it. */
async function findEarlierTry(
  { client, outbox }: JobContext,
  server: string,
  job: JobOf<'post'>,
  channel: string,
  mark: string,
): Promise<string | undefined> {
  // Without Read Message History, a crash just after posting and a long stop can still double a post.
  if (job.triedAt === undefined || !mayReadHistoryIn(client, channel)) return undefined;
  const after = SnowflakeUtil.generate({ timestamp: job.triedAt - CLOCK_MARGIN, increment: 0n });
  const query = new URLSearchParams({ after: `${after}`, limit: '100' });
  const build = async () => ({
    method: RequestMethod.Get,
    fullRoute: Routes.channelMessages(channel),
    query,
  });
  const history = await outbox
    .send({ server, lane: `history ${channel}`, priority: job.priority, build })
    .catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.status !== 401) return [];
      throw error;
    });
  return (history as APIMessage[]).find(
    ({ author, content, embeds, components }) =>
      author.id === client.user?.id && fingerprintOf(content, embeds[0]?.title, components) === mark,
  )?.id;
}

/** Retires a card that was replaced after an attempt to post it, since that attempt may have got through. */
async function retireEarlierTry(context: JobContext, place: string, job: JobOf<'post'>): Promise<void> {
  const { subject, channel, tried } = job;
  const messageId = tried?.card && (await findEarlierTry(context, place, job, channel, tried.mark));
  if (!tried?.card || !messageId) return;
  const ticket = { subject, card: { name: tried.card, channel, isOver: true, step: 0 }, at: 0 };
  await noteDelivery(context.services, subject.kind, place, ticket, { how: 'posted', messageId });
}

function pin({ outbox }: JobContext, server: string, channel: string, messageId: string): Promise<unknown> {
  const build = async () => ({
    method: RequestMethod.Put,
    fullRoute: Routes.channelMessagesPin(channel, messageId),
  });
  // A message is worth having whether or not it can be pinned.
  return outbox.send({ server, lane: `pin ${channel}`, priority: 'background', build }).catch(() => {});
}

/** A job's nonce. For a few minutes Discord drops a second message with the same one. */
const nonceOf = (place: string, job: Task) => ({
  nonce: createHash('sha256').update(keys.job(place, job)).digest('hex').slice(0, 25),
  enforce_nonce: true,
});

/** Posts the message. Returns what was rendered and the message's id, which is missing if Discord refused it. */
async function send(
  context: JobContext,
  place: string,
  job: JobOf<'post'>,
  first: RenderedMessage,
): Promise<[RenderedMessage | null, string?]> {
  const { services, client, outbox, order, shown, log } = context;
  const { channel } = first;
  let drawing: RenderedMessage | null = first;
  let wasAsked = false;

  async function build() {
    drawing = await renderPost(context, place, job);
    if (!drawing) return null;
    const tried = { mark: fingerprintOfRendered(drawing), card: drawing.ticket?.card.name };
    if (!job.tried) await changeJob(services, place, job, { triedAt: job.triedAt ?? services.now(), tried });
    wasAsked = true;
    const { body, files } = await payloadOf(drawing.message, mayAttachIn(client, channel), log);
    const fullRoute = Routes.channelMessages(drawing.channel);
    return { method: RequestMethod.Post, fullRoute, body: { ...body, ...nonceOf(place, job) }, files };
  }

  await order.untilArrived(channel);
  try {
    const bypassesBackoff = job.notice.name === 'finished';
    const posted = (await outbox.send({
      server: place,
      lane: `post ${channel}`,
      priority: job.priority,
      build,
      bypassesBackoff,
    })) as APIMessage | null;
    // A nonce may have brought back an earlier message, which shows something older.
    if (posted && drawing && job.triedAt === undefined) shown.note(posted.id, drawing.message);
    if (!drawing) await retireEarlierTry(context, place, job);
    return [drawing, posted?.id];
  } catch (err) {
    if (!isPermanentApiError(err)) throw err;
    if (wasAsked)
      log.warn({ err, server: place, channel }, 'Discord refused a post, and the game goes on without it');
    return [drawing];
  }
}

export async function post(context: JobContext, place: string, job: JobOf<'post'>): Promise<void> {
  const first = await renderPost(context, place, job);
  if (!first) return retireEarlierTry(context, place, job);
  // A server that has the commands but not the bot would refuse every request.
  const mayPost = context.client.guilds.cache.has(place);
  const isInDoubt =
    mayPost && job.triedAt !== undefined && context.services.now() - job.triedAt >= TRUSTS_NONCE_FOR;
  const mark = job.tried?.mark ?? fingerprintOfRendered(first);
  const earlier = isInDoubt ? await findEarlierTry(context, place, job, first.channel, mark) : undefined;
  const [drawing, messageId] =
    mayPost && !earlier ? await send(context, place, job, first) : [first, earlier];
  if (drawing?.ticket)
    await noteDelivery(
      context.services,
      job.subject.kind,
      place,
      drawing.ticket,
      messageId ? { how: 'posted', messageId } : { how: 'refused' },
    );
  if (drawing?.message.pin && messageId) await pin(context, place, drawing.channel, messageId);
}

/** Posts a message that belongs to no feature, and that nothing waits for. */
export async function postOnce(
  { client, outbox, log, translatorFor }: JobContext,
  place: string,
  job: JobOf<'log' | 'welcome'>,
  view: (t: Translator) => Message,
): Promise<void> {
  const { channel, priority } = job;
  if (!client.guilds.cache.has(place)) return;
  const body = { ...bodyOf(view(await translatorFor(place, job))), ...nonceOf(place, job) };
  const build = async () => ({
    method: RequestMethod.Post,
    fullRoute: Routes.channelMessages(channel),
    body,
  });
  await outbox.send({ server: place, lane: `post ${channel}`, priority, build }).catch((err: unknown) => {
    if (!isPermanentApiError(err)) throw err;
    log.warn({ err, server: place, channel }, 'Discord refused a post');
  });
}
