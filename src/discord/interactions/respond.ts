import {
  type APIInteraction,
  type APIMessage,
  InteractionResponseType as Callback,
  MessageFlags,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  Routes,
} from 'discord.js';
import { SECOND } from '../../rules/time.ts';
import type { Message } from '../../views/message.ts';
import { isPermanentApiError } from '../connection/errors.ts';
import type { Log } from '../log.ts';
import { bodyOf, flagsOf, type Payload, payloadOf } from '../payload.ts';
import type { Answer } from './command.ts';
import { formIdFor, type Interaction } from './interaction.ts';
import type { Replies } from './replies.ts';

export const FIRST_RESPONSE_TIME = 3 * SECOND;
/** The age at which an interaction is deferred. It is late because a defer fixes who sees the reply. */
export const DEFER_AT = 2 * SECOND;
/** How long a reply is retried after a defer. Discord would wait 15 minutes, but a player would not. */
const LATE_REPLY_TIME = 15 * SECOND;

/** Sends exactly one first response to an interaction, in time, however long its handler takes. */
export function createResponder(
  replies: Replies,
  raw: APIInteraction,
  interaction: Interaction,
  age: number,
  log: Log,
) {
  const { id, token, application_id: application } = raw;
  const isOnMessage = interaction.message !== null;
  const deadline = performance.now() + Math.max(FIRST_RESPONSE_TIME - age, SECOND);
  let deferring: Promise<unknown> | undefined;
  let isDead = false;
  let needsMenuReset = false;

  function callBack(type: Callback, data?: object, files?: Payload['files'], query = ''): Promise<unknown> {
    const route = Routes.interactionCallback(id, token) + query;
    return replies.send({ method: 'POST', route, body: { type, data }, files }, deadline);
  }

  /** Defers, and returns the error or null. A command's defer is private, since its reply is not yet known. */
  function defer(): Promise<unknown> {
    const sending = isOnMessage
      ? callBack(Callback.DeferredMessageUpdate)
      : callBack(Callback.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    deferring = sending.then(
      () => null,
      (error: unknown) => {
        isDead = true;
        return error;
      },
    );
    return deferring;
  }

  async function prepare(answer: Exclude<Answer, { modal: unknown } | { choices: unknown }>) {
    const message = 'update' in answer ? answer.update : 'post' in answer ? answer.post : answer;
    const inPlace = 'update' in answer && isOnMessage;
    const mayAttach = message.picture !== undefined && interaction.botMay('AttachFiles');
    const payload = await payloadOf(message, mayAttach, log);
    // An edit keeps whatever it does not name.
    if (inPlace) payload.body = { attachments: [], ...payload.body, content: message.content ?? '' };
    return { message, payload, inPlace, needsId: 'ticket' in answer };
  }

  type Prepared = Awaited<ReturnType<typeof prepare>>;

  async function answerNow({ message, payload, inPlace, needsId }: Prepared): Promise<string | undefined> {
    const { body, files } = payload;
    if (inPlace) return callBack(Callback.UpdateMessage, body, files).then(() => interaction.message?.id);
    const data = { flags: flagsOf(message), ...body };
    const query = needsId ? '?with_response=true' : '';
    const response = await callBack(Callback.ChannelMessageWithSource, data, files, query);
    return (response as RESTPostAPIInteractionCallbackWithResponseResult | undefined)?.resource?.message?.id;
  }

  async function answerLate({ message, payload, inPlace }: Prepared): Promise<string | undefined> {
    const until = performance.now() + LATE_REPLY_TIME;
    const editOriginal = (edit: Payload) =>
      replies.send({ method: 'PATCH', route: Routes.webhookMessage(application, token), ...edit }, until);
    if (inPlace || (!isOnMessage && message.private)) {
      await editOriginal(payload);
      return interaction.message?.id;
    }
    // The private placeholder gets the gist, and the channel gets the whole.
    if (!isOnMessage)
      await editOriginal({ body: bodyOf(message.content ? { content: message.content } : message) });
    return ((await followUp(message, payload)) as APIMessage).id;
  }

  function followUp(message: Message, payload: Payload = { body: bodyOf(message) }): Promise<unknown> {
    const route = Routes.webhook(application, token);
    const body = { ...payload.body, flags: flagsOf(message) };
    const until = performance.now() + LATE_REPLY_TIME;
    return replies.send(
      { method: 'POST', route, body, files: payload.files, isOnce: !message.private },
      until,
    );
  }

  return {
    followUp,

    /** Clears a menu that the answer left as it was, since Discord sends nothing if the same entry is chosen again. */
    async resetMenu(): Promise<void> {
      if (!needsMenuReset) return;
      const body = { components: raw.message?.components };
      await replies
        .send({ method: 'PATCH', route: Routes.webhookMessage(application, token), body }, 0)
        .catch(() => {});
    },
    /** Asks Discord whether it is still waiting, by deferring before anything is played. */
    tryDefer: async (): Promise<boolean> => (await defer()) === null,
    /** Whether a defer has failed, so that no answer is likely to be seen. */
    isDead: (): boolean => isDead,

    /** Sends the answer, unless it is null. Returns the message's id if the answer has a ticket. */
    async respond(pending: Promise<Answer | null>): Promise<string | undefined> {
      const mayDefer = !deferring && interaction.kind !== 'autocomplete' && age < DEFER_AT;
      const timer = mayDefer ? setTimeout(defer, DEFER_AT - age) : undefined;
      const answer = await pending
        .then((found) => (found && 'modal' in found && deferring ? (found.otherwise ?? found) : found))
        .then(async (found) => (!found || 'modal' in found || 'choices' in found ? found : prepare(found)))
        .finally(() => clearTimeout(timer));
      if (!answer) return undefined;
      needsMenuReset = interaction.isFromMenu && !('inPlace' in answer && answer.inPlace);
      if ('modal' in answer || 'choices' in answer) {
        await ('modal' in answer
          ? callBack(Callback.Modal, { ...answer.modal, custom_id: formIdFor(answer.modal.custom_id, id) })
          : callBack(Callback.ApplicationCommandAutocompleteResult, answer));
        return undefined;
      }
      // Only after a defer is the menu's own message still the bot's to edit.
      if (needsMenuReset && !deferring) void defer();
      if (!deferring) return answerNow(answer);
      // Any failure but a refusal may be a defer that did arrive, so the edit is still worth trying.
      const failure = await deferring;
      if (isPermanentApiError(failure)) throw failure;
      return answerLate(answer);
    },
  };
}
