import { createHash } from 'node:crypto';
import { type APIMessage, DiscordAPIError, RequestMethod, Routes, SnowflakeUtil } from 'discord.js';
import { changeJob } from '../../engine/jobs.ts';
import { SECOND } from '../../rules/time.ts';
import type { JobOf } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { payloadOf } from '../payload.ts';
import { mayAttachIn, mayReadHistoryIn } from '../permissions.ts';
import { type Drawing, drawPost } from './drawing.ts';
import type { Publishing } from './publisher.ts';
import { noteDelivery } from './shown.ts';

/** Sooner than this after a try, its nonce keeps a post from being doubled. A reply has none, and is given this long. */
const TRUSTS_NONCE_FOR = 10 * SECOND;
/** For this machine's clock being ahead of Discord's. */
const CLOCK_MARGIN = 2 * SECOND;

/** Looks in the channel for a message that got through without the bot learning of it. */
async function findEarlierTry(
  { client, outbox, services }: Publishing,
  server: string,
  { triedAt, priority }: JobOf<'post'>,
  { message, channel }: Drawing,
): Promise<string | undefined> {
  if (
    triedAt === undefined ||
    services.now() - triedAt < TRUSTS_NONCE_FOR ||
    !mayReadHistoryIn(client, channel)
  )
    return undefined;
  const after = SnowflakeUtil.generate({ timestamp: triedAt - CLOCK_MARGIN, increment: 0n });
  const query = new URLSearchParams({ after: `${after}`, limit: '100' });
  const build = async () => ({
    method: RequestMethod.Get,
    fullRoute: Routes.channelMessages(channel),
    query,
  });
  const history = await outbox
    .send({ server, lane: `history ${channel}`, priority, build })
    .catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.status !== 401) return [];
      throw error;
    });
  const idsOf = (rows: object[] = []) =>
    JSON.stringify(rows)
      .match(/"custom_id":"[^"]*"/g)
      ?.at(-1);
  return (history as APIMessage[]).find(
    ({ author, content, embeds, components }) =>
      author.id === client.user?.id &&
      content.includes(message.content?.split('\n')[0] ?? '') &&
      embeds[0]?.title === message.embed?.title &&
      idsOf(components) === idsOf(message.rows),
  )?.id;
}

function pin({ outbox }: Publishing, server: string, channel: string, messageId: string): Promise<unknown> {
  const build = async () => ({
    method: RequestMethod.Put,
    fullRoute: Routes.channelMessagesPin(channel, messageId),
  });
  // A message is worth having whether or not it can be pinned.
  return outbox.send({ server, lane: `pin ${channel}`, priority: 'background', build }).catch(() => {});
}

/** Gives what was sent, with no id if Discord refused it. */
async function send(
  publishing: Publishing,
  place: string,
  job: JobOf<'post'>,
  first: Drawing,
): Promise<[Drawing | null, string?]> {
  const { services, client, outbox, order, shown, log } = publishing;
  const { channel } = first;
  // For a few minutes Discord drops a second message with the same nonce.
  const nonce = createHash('sha256').update(keys.job(place, job)).digest('hex').slice(0, 25);
  let drawing: Drawing | null = first;
  let wasAsked = false;

  async function build() {
    if (job.triedAt === undefined) await changeJob(services, place, job, { triedAt: services.now() });
    drawing = await drawPost(publishing, place, job);
    if (!drawing) return null;
    wasAsked = true;
    const { body, files } = await payloadOf(drawing.message, mayAttachIn(client, channel), log);
    const fullRoute = Routes.channelMessages(drawing.channel);
    return { method: RequestMethod.Post, fullRoute, body: { ...body, nonce, enforce_nonce: true }, files };
  }

  await order.untilArrived(channel);
  try {
    const insists = job.notice.name === 'finished';
    const posted = (await outbox.send({
      server: place,
      lane: `post ${channel}`,
      priority: job.priority,
      build,
      insists,
    })) as APIMessage | null;
    // A nonce may have brought back an earlier message, which shows something older.
    if (posted && drawing && job.triedAt === undefined) shown.note(posted.id, drawing.message);
    return [drawing, posted?.id];
  } catch (err) {
    if (!isPermanentApiError(err)) throw err;
    if (wasAsked)
      log.warn({ err, server: place, channel }, 'Discord refused a post, and the game goes on without it');
    return [drawing];
  }
}

export async function post(publishing: Publishing, place: string, job: JobOf<'post'>): Promise<void> {
  const first = await drawPost(publishing, place, job);
  if (!first) return;
  // A server that has the commands but not the bot would refuse every request.
  const mayPost = publishing.client.guilds.cache.has(place);
  const earlier = mayPost ? await findEarlierTry(publishing, place, job, first) : undefined;
  const [drawing, messageId] =
    mayPost && !earlier ? await send(publishing, place, job, first) : [first, earlier];
  if (drawing?.ticket)
    await noteDelivery(
      publishing.services,
      job.subject.kind,
      place,
      drawing.ticket,
      messageId ? { how: 'posted', messageId } : { how: 'refused' },
    );
  if (drawing?.message.pin && messageId) await pin(publishing, place, drawing.channel, messageId);
}
