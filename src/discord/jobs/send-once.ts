import { createHash } from 'node:crypto';
import {
  type APIMessage,
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  RequestMethod,
  Routes,
  SnowflakeUtil,
} from 'discord.js';
import { SECOND } from '../../rules/time.ts';
import type { Job, WaitingCause } from '../../store/jobs.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import { CHANNEL_ERROR_CODES } from '../outbox.ts';
import { payloadOf } from '../payload.ts';
import { isTimedOut, mayAttachIn, mayReadHistoryIn } from '../permissions.ts';
import type { RenderedMessage } from './drawing.ts';
import { despiteFilters, type JobContext } from './publishers.ts';

// Posts a message exactly once, though a try may get through without the bot learning of it.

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

const markOf = ({ message }: RenderedMessage): string =>
  fingerprintOf(message.content, message.embed?.title, message.rows);

/** What is stored of a try before Discord is asked. */
export type Try = Pick<Job, 'triedAt' | 'tried'>;

interface Posting extends Try {
  /** Names it for its nonce. For a few minutes Discord drops a second message with the same one. */
  name: string;

  /** Something that is owed has its own pace of retries, so it goes even where the channel has lately refused. */
  isOwed: boolean;
  render(context: JobContext): Promise<RenderedMessage | null>;
  noteTry(attempt: Try): Promise<unknown>;
}

/** Looks in the channel for the message of an earlier try. */
export async function findEarlierTry(
  { client, outbox, place: server, priority }: JobContext,
  { triedAt }: Try,
  channel: string,
  mark: string,
): Promise<string | undefined> {
  // Without Read Message History, a crash just after posting and a long stop can still double a post.
  if (triedAt === undefined || !mayReadHistoryIn(client, channel)) return undefined;
  const after = SnowflakeUtil.generate({ timestamp: triedAt - CLOCK_MARGIN, increment: 0n });
  const query = new URLSearchParams({ after: `${after}`, limit: '100' });
  const request = { method: RequestMethod.Get, fullRoute: Routes.channelMessages(channel), query };
  const history = await outbox
    .send({ server, lane: `history ${channel}`, priority, request, bypassesBackoff: true })
    .catch((error: unknown) => {
      if (error instanceof DiscordAPIError && error.status !== 401) return [];
      throw error;
    });
  return (history as APIMessage[]).find(
    ({ author, content, embeds, components }) =>
      author.id === client.user?.id && fingerprintOf(content, embeds[0]?.title, components) === mark,
  )?.id;
}

/** How a posting went. `rendered` is null if it no longer needed saying. `deleted`: it was posted, and has been deleted since. */
interface Sending {
  rendered: RenderedMessage | null;
  messageId?: string;
  refusal?: WaitingCause | 'deleted';
}

function causeOf({ client, services, place }: JobContext, code: number): Sending['refusal'] {
  if (code === Code.UnknownMessage) return 'deleted';
  if (code === Code.UnknownChannel) return 'channel-gone';
  if (isTimedOut(client, place, services.now())) return 'timed-out';
  return CHANNEL_ERROR_CODES.includes(`${code}`) ? 'cannot-post' : 'refused';
}

async function send(context: JobContext, posting: Posting, first: RenderedMessage): Promise<Sending> {
  const { services, client, outbox, order, shown, log, priority } = context;
  const { channel } = first;
  const { isOwed, triedAt } = posting;
  const nonce = createHash('sha256').update(posting.name).digest('hex').slice(0, 25);
  let rendered: RenderedMessage | null = first;
  let wasAsked = false;

  async function build(used: JobContext) {
    rendered = await posting.render(used);
    if (!rendered) return null;
    const tried = { mark: markOf(rendered), card: rendered.ticket?.card.name };
    if (!posting.tried) await posting.noteTry({ triedAt: triedAt ?? services.now(), tried });
    wasAsked = true;
    const { body, files } = await payloadOf(rendered.message, mayAttachIn(client, channel), log);
    const fullRoute = Routes.channelMessages(rendered.channel);
    return { method: RequestMethod.Post, fullRoute, body: { ...body, nonce, enforce_nonce: true }, files };
  }

  await order.untilArrived(channel);
  const inLine = { server: context.place, lane: `post ${channel}`, priority, bypassesBackoff: isOwed };
  const post = (used: JobContext) => outbox.send({ ...inLine, request: () => build(used) });
  try {
    const posted = (await despiteFilters(context, post)) as APIMessage | null;
    // A nonce may have brought back an earlier message, which shows something older.
    if (posted && rendered && triedAt === undefined) shown.note(posted.id, rendered.message);
    return { rendered, messageId: posted?.id };
  } catch (err) {
    if (!isPermanentApiError(err)) throw err;
    if (wasAsked) log.warn({ err, server: context.place, channel }, 'Discord refused a post');
    // This try is known not to have got through, so the next need not look for it.
    if (isOwed && triedAt === undefined) await posting.noteTry({ triedAt, tried: undefined });
    return { rendered, refusal: causeOf(context, err.code) };
  }
}

export async function sendOnce(context: JobContext, posting: Posting): Promise<Sending> {
  const rendered = await posting.render(context);
  // A server that has the commands but not the bot would refuse every request.
  if (!rendered || !context.client.guilds.cache.has(context.place)) return { rendered };
  const isInDoubt =
    posting.triedAt !== undefined && context.services.now() - posting.triedAt >= TRUSTS_NONCE_FOR;
  const messageId =
    isInDoubt &&
    (await findEarlierTry(context, posting, rendered.channel, posting.tried?.mark ?? markOf(rendered)));
  return messageId ? { rendered, messageId } : send(context, posting, rendered);
}
