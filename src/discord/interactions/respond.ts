import {
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  InteractionResponseType,
  MessageFlags,
  type ModalSubmitInteraction,
  PermissionFlagsBits,
  type REST,
  RESTJSONErrorCodes,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  type RequestData,
  Routes,
} from 'discord.js';
import type { GameRefusal } from '../../engine/context.ts';
import { codeOf } from '../../fault.ts';
import type { Modal } from '../../views/guess-modal.ts';
import type { Message } from '../../views/message.ts';
import type { Log } from '../log.ts';
import { bodyOf, flagsOf, type Payload, payloadOf } from '../payload.ts';
import { postCallback } from './callback.ts';
import type { Reply } from './command.ts';

/** Discord allows three seconds. A defer comes last of all, as it fixes who sees the reply and rules out a modal. */
const DEFER_AFTER = 2000;

export type Answerable = ChatInputCommandInteraction | ButtonInteraction | ModalSubmitInteraction;
export type Answer = Exclude<Reply, GameRefusal>;

interface Prepared {
  message: Message;
  payload: Payload;
  inPlace: boolean;
  onPosted?(messageId: string): Promise<void>;
}

const isOnMessage = (interaction: Answerable): boolean =>
  !interaction.isChatInputCommand() && interaction.message !== null;

// Views make Discord's own JSON, so it goes straight to REST without passing through the library's builders.
function callBack(
  rest: REST,
  interaction: Answerable,
  type: InteractionResponseType,
  data?: object,
  more?: RequestData,
) {
  const route = Routes.interactionCallback(interaction.id, interaction.token);
  const body = { type, data };
  return more?.files || more?.query
    ? rest.post(route, { body, auth: false, ...more })
    : postCallback(rest, route, body);
}

async function prepare(
  interaction: Answerable,
  answer: Answer,
  log: Log,
): Promise<Prepared | { modal: Modal }> {
  if ('modal' in answer) return answer;
  const message = 'update' in answer ? answer.update : 'post' in answer ? answer.post : answer;
  const inPlace = 'update' in answer && isOnMessage(interaction);
  const mayAttach =
    message.picture !== undefined && interaction.appPermissions.has(PermissionFlagsBits.AttachFiles);
  const payload = await payloadOf(message, mayAttach, log);
  // An edit keeps whatever it does not name.
  if (inPlace) payload.body = { attachments: [], ...payload.body, content: message.content ?? '' };
  return { message, payload, inPlace, onPosted: 'post' in answer ? answer.onPosted : undefined };
}

async function answerNow(
  rest: REST,
  interaction: Answerable,
  { message, payload, inPlace, onPosted }: Prepared,
): Promise<void> {
  const { body, files } = payload;
  if (inPlace)
    return void (await callBack(rest, interaction, InteractionResponseType.UpdateMessage, body, { files }));
  const response = (await callBack(
    rest,
    interaction,
    InteractionResponseType.ChannelMessageWithSource,
    { ...body, flags: flagsOf(message) },
    { files, query: onPosted && new URLSearchParams({ with_response: 'true' }) },
  )) as RESTPostAPIInteractionCallbackWithResponseResult;
  if (onPosted && response.resource?.message) await onPosted(response.resource.message.id);
}

/** A command's defer is private, since what it will show is not yet known. */
function defer(rest: REST, interaction: Answerable): Promise<unknown> {
  return isOnMessage(interaction)
    ? callBack(rest, interaction, InteractionResponseType.DeferredMessageUpdate)
    : callBack(rest, interaction, InteractionResponseType.DeferredChannelMessageWithSource, {
        flags: MessageFlags.Ephemeral,
      });
}

async function answerLate(
  rest: REST,
  interaction: Answerable,
  { message, payload, inPlace, onPosted }: Prepared,
): Promise<void> {
  const { applicationId, token } = interaction;
  const editOriginal = (edit: Payload) =>
    rest.patch(Routes.webhookMessage(applicationId, token), { ...edit, auth: false });
  const hasPlaceholder = !isOnMessage(interaction);
  if (inPlace || (hasPlaceholder && message.private)) return void (await editOriginal(payload));
  // The private placeholder gets the gist, and the channel gets the whole.
  if (hasPlaceholder)
    await editOriginal({ body: bodyOf(message.content ? { content: message.content } : message) });
  const body = { ...payload.body, flags: flagsOf(message) };
  const posted = await rest.post(Routes.webhook(applicationId, token), {
    ...payload,
    body,
    auth: false,
  });
  await onPosted?.((posted as { id: string }).id);
}

/** Gives exactly one first response, in time, however long the answer takes. Null is no answer at all. */
export async function respond(
  rest: REST,
  interaction: Answerable,
  pending: Promise<Answer | null>,
  log: Log,
): Promise<void> {
  let deferred: Promise<unknown> | undefined;
  const timer = setTimeout(() => {
    deferred = defer(rest, interaction).catch((error: unknown) => error);
  }, DEFER_AFTER);
  const prepared = await pending
    .then((answer) => answer && prepare(interaction, answer, log))
    .finally(() => clearTimeout(timer));
  if (!prepared) return;
  if ('modal' in prepared)
    return void (await callBack(rest, interaction, InteractionResponseType.Modal, prepared.modal));
  if (!deferred) return answerNow(rest, interaction, prepared);
  // Any other failure may be a defer that did arrive, so the edit is still worth trying.
  const deferResult = await deferred;
  if (codeOf(deferResult) === `${RESTJSONErrorCodes.UnknownInteraction}`) throw deferResult;
  return answerLate(rest, interaction, prepared);
}
