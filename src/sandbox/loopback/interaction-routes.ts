import { InteractionResponseType as Callback, InteractionType, MessageFlags } from 'discord.js';
import { MINUTE } from '../../rules/time.ts';
import { messageJson } from './json.ts';
import { type Choice, checkChoices, checkModal, must } from './limits.ts';
import { blankMessage, type MessageBody, PINGS_OF_A_REPLY, write } from './messages.ts';
import { ApiError, type Posted, type Upload } from './model.ts';
import type { Request, Route } from './rest.ts';
import type { Exchange, Shown, State } from './state.ts';

const TOKEN_LIFE = 15 * MINUTE;

interface CallbackBody {
  type: Callback;
  data?: MessageBody & Shown['modal'] & { choices: Choice[] };
}

const viewerOf = (exchange: Exchange, body?: MessageBody) =>
  (body?.flags ?? 0) & MessageFlags.Ephemeral ? exchange.person : null;

function sourceOf({ source }: Exchange): Posted {
  must(source !== undefined, 'only an interaction from a message can update one');
  return source as Posted;
}

/** Carries out a first response, and gives what it shows; a defer shows nothing yet. */
function firstResponse(
  state: State,
  exchange: Exchange,
  { type, data }: CallbackBody,
  files: Upload[],
): Shown | null {
  const isAutocomplete = exchange.type === InteractionType.ApplicationCommandAutocomplete;
  must(isAutocomplete === (type === Callback.ApplicationCommandAutocompleteResult), 'wrong type of response');
  if (type === Callback.DeferredMessageUpdate) {
    exchange.original = sourceOf(exchange);
    return null;
  }
  if (type === Callback.DeferredChannelMessageWithSource) {
    must(((data?.flags ?? 0) & ~MessageFlags.Ephemeral) === 0, 'a defer takes no flag but ephemeral');
    exchange.original = blankMessage(state, exchange.channel, viewerOf(exchange, data));
    exchange.isPlaceholder = true;
    return null;
  }
  if (!data) throw new ApiError(400, 50035, 'Invalid Form Body: data is required');
  if (isAutocomplete) {
    checkChoices(data.choices);
    return { choices: data.choices };
  }
  if (type === Callback.Modal) {
    must(exchange.type !== InteractionType.ModalSubmit, 'a modal cannot answer a modal');
    checkModal(data);
    exchange.original = exchange.source;
    return { modal: data };
  }
  must(
    type === Callback.UpdateMessage || type === Callback.ChannelMessageWithSource,
    'unknown type of response',
  );
  const isEdit = type === Callback.UpdateMessage;
  const target = isEdit
    ? sourceOf(exchange)
    : blankMessage(state, exchange.channel, viewerOf(exchange, data));
  exchange.original = write(state, target, data, files, isEdit ? undefined : PINGS_OF_A_REPLY);
  return { message: exchange.original };
}

export function interactionRoutes(state: State): Route[] {
  function callback({ body, files, query }: Request, id: string, token: string): object | undefined {
    const exchange = state.exchanges.get(token);
    if (exchange?.id !== id || exchange.expired) throw new ApiError(404, 10062, 'Unknown interaction');
    if (exchange.acknowledged) throw new ApiError(400, 40060, 'Interaction has already been acknowledged.');
    try {
      const shown = firstResponse(state, exchange, body as CallbackBody, files);
      exchange.acknowledged = (body as CallbackBody).type;
      if (shown) exchange.show(shown);
    } catch (error) {
      exchange.fail(error as Error);
      throw error;
    }
    if (!query.includes('with_response=true')) return undefined;
    const message = exchange.original && messageJson(exchange.original);
    return { interaction: { id, type: exchange.type }, resource: { type: exchange.acknowledged, message } };
  }

  function late({ body, files }: Request, token: string, isEdit: boolean): object {
    const exchange = state.exchanges.get(token);
    if (!exchange?.acknowledged) throw new ApiError(404, 10015, 'Unknown Webhook');
    if (state.now() - exchange.sentAt > TOKEN_LIFE) throw new ApiError(401, 50027, 'Invalid Webhook Token');
    // A follow-up straight after a defer only fills in the placeholder, and keeps its visibility.
    const isNew = !isEdit && !exchange.isPlaceholder;
    const target = isNew
      ? blankMessage(state, exchange.channel, viewerOf(exchange, body as MessageBody))
      : exchange.original;
    if (!target) throw new ApiError(404, 10008, 'Unknown Message');
    const message = write(state, target, body as MessageBody, files, isNew ? PINGS_OF_A_REPLY : undefined);
    exchange.isPlaceholder = false;
    exchange.show({ message });
    return messageJson(message);
  }

  return [
    ['POST', /^\/interactions\/(\d+)\/([^/]+)\/callback$/, callback],
    [
      'PATCH',
      /^\/webhooks\/\d+\/([^/]+)\/messages\/@original$/,
      (request, token) => late(request, token, true),
    ],
    ['POST', /^\/webhooks\/\d+\/([^/]+)$/, (request, token) => late(request, token, false)],
  ];
}
